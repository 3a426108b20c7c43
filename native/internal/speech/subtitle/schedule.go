package subtitle

import (
	"math"
	"strings"
)

// The rules of timing, in seconds.
const (
	maxDuration = 7
	// preferredDuration is how long a cue stays if the next one leaves room. If not,
	// it still gets minDuration, and the next one waits.
	preferredDuration, minDuration = 1, 0.5
	// maxLead is how much earlier than its speech a cue may start, to reach preferredDuration.
	maxLead = 0.15
	// linger is how long a cue stays after its speech.
	linger = 0.4
	// cueGap is the blank between cues, two frames of film, which shows that the
	// text has changed. A blank that is longer, but under minBlank, would flicker.
	cueGap, minBlank = 0.08, 0.5
	// readingSpeed is in characters a second.
	readingSpeed = 17
)

// schedule turns the times of each cue's speech into the times that it is shown.
func schedule(cues []cue, recordingEnd float64) {
	free := 0.0 // when the screen is next free
	for i := range cues {
		c := &cues[i]
		limit := math.Inf(1)
		if i+1 < len(cues) {
			limit = cues[i+1].start - cueGap
		} else if recordingEnd > 0 {
			limit = max(recordingEnd, c.end)
		}
		lead := max(0, min(maxLead, preferredDuration-(limit-c.start)))
		c.start = max(free, c.start-lead)

		reading := widthOf(strings.Join(c.lines, " ")) / readingSpeed
		c.end = max(c.end+linger, c.start+preferredDuration, c.start+reading)
		if limit-c.end < minBlank-cueGap {
			c.end = limit
		}
		c.end = c.start + max(minDuration, min(c.end-c.start, maxDuration))
		free = c.end + cueGap
	}
}
