package device

import (
	"math"
	"math/cmplx"
)

// The cue is two rising notes. Each fits a whole number of cycles into a frame.
const (
	lowNote, highNote = 1000, 1500 // hertz
	noteSeconds       = 0.09
	cueVolume         = 0.2
)

// cue returns the sound that announces the microphone.
func cue(rate int) []float32 {
	const fadeSeconds = 0.008
	length := int(noteSeconds * float64(rate))
	samples := make([]float32, 0, 2*length)
	for _, pitch := range []float64{lowNote, highNote} {
		for i := range length {
			at := float64(i) / float64(rate)
			fade := min(1, at/fadeSeconds, (noteSeconds-at)/fadeSeconds)
			samples = append(samples, float32(cueVolume*fade*math.Sin(2*math.Pi*pitch*at)))
		}
	}
	return samples
}

// An echoFinder looks for the cue in what the microphone hears. A wireless or
// networked speaker can lag by seconds, but all that it still has to play of
// our voice comes before the cue.
type echoFinder struct {
	frames int
	// low and high count each note's frames, and since counts those after the last of them.
	low, high, since int
}

// inCue takes the next frame, and reports whether it is part of the cue's end.
func (e *echoFinder) inCue(frame []float32) bool {
	const (
		maxLag     = 4 * RecordingRate / FrameSize
		noteFrames = 2 // at least this many of each note are whole and clean
	)
	found := e.high >= noteFrames
	e.frames++
	if e.frames > maxLag || found && e.since > noteFrames {
		return false
	}
	switch {
	case e.high == 0 && isNote(frame, lowNote):
		e.low, e.since = e.low+1, 0
	case e.low >= noteFrames && isNote(frame, highNote):
		e.high, e.since = e.high+1, 0
	default:
		e.since++
		if !found && e.since > 2*noteFrames {
			e.low, e.high = 0, 0
		}
	}
	return e.high >= noteFrames
}

// isNote reports whether most of a frame's energy is at one pitch.
func isNote(frame []float32, pitch float64) bool {
	var atPitch complex128
	var energy float64
	for i, sample := range frame {
		atPitch += cmplx.Rect(float64(sample), 2*math.Pi*pitch*float64(i)/RecordingRate)
		energy += float64(sample * sample)
	}
	return 2*math.Pow(cmplx.Abs(atPitch), 2) > 0.6*energy*float64(len(frame))
}
