// Package vad tells speech from other sound, frame by frame, in 16 kHz audio.
//
// It goes by how speech behaves and not by how loud it is. Speech stands out
// from the steady background, and the shape of its spectrum keeps changing.
// Noise and hum keep their shape even when they start and stop, and tones have
// too few partials. Music and clatter can pass for speech, and so can a buzzer
// that switches on and off amid noise.
package vad

import (
	"math"
	"math/bits"
	"slices"
)

// FrameSize is the number of samples in a frame: 20 ms.
const FrameSize = 320

const (
	// smoothing is how many frames a band's power is averaged over.
	smoothing = 3
	// The background is a band's lowest level in the last blocks*blockFrames frames.
	blocks, blockFrames = 8, 12
	// lag is the distance between the frames whose shapes are compared.
	lag = 4
	// Speech has at least minChanges changes of shape in the last 64 frames.
	minChanges = 3
)

// Thresholds, in decibels.
const (
	// ripple is how far steady noise strays above its own lowest level.
	ripple = 6
	// prominence is the rise beyond that, summed over the bands, of a sound that stands out.
	prominence = 4
	// richness is the rise that a voice keeps without its two strongest partials.
	richness = 2
	// leakage is how far below the strongest band a pure tone shows in the others.
	leakage = 35
	// depth is how far below its strongest band a shape is measured.
	depth = 45
	// change is the root mean square difference between two shapes that differ.
	change = 2.6
)

// A Detector follows one stream. It uses no later audio, so it notices speech
// up to about 0.3 s after it begins, and later in loud noise.
type Detector struct {
	analyzer    *analyzer
	frames      int
	whole, rest [smoothing]bands
	// quietest holds each block's lowest levels.
	quietest [blocks]bands
	sounds   [lag]sound
	// changes has a bit for each recent frame.
	changes  uint64
	sounding bool
}

// A sound is a frame's levels, and whether they could be a voice's.
type sound struct {
	levels bands
	rich   bool
}

// New returns a detector for a new stream.
func New() *Detector {
	d := &Detector{analyzer: newAnalyzer()}
	// A stream may begin within a word, so its background is taken to be
	// silence until the block that is left at zero here comes round.
	const silentBlock = 2
	for block := range blocks {
		for band := range bandCount {
			if block != silentBlock {
				d.quietest[block][band] = math.MaxFloat32
			}
		}
	}
	return d
}

// Frame takes the next [FrameSize] samples and reports whether someone is
// speaking in them. It is false in pauses, even short ones between words.
func (d *Detector) Frame(samples []float32) bool {
	d.whole[d.frames%smoothing], d.rest[d.frames%smoothing] = d.analyzer.next(samples)
	if d.frames++; d.frames <= smoothing { // The windows are not full yet.
		return false
	}
	levels := decibels(d.whole[:])
	background := d.background(levels)
	floor := slices.Max(levels[:]) - leakage
	now := sound{levels, rise(decibels(d.rest[:]), background, floor) > richness}
	earlier := &d.sounds[d.frames%lag]
	d.changes <<= 1
	if now.rich && earlier.rich && difference(now.levels, earlier.levels) > change {
		d.changes |= 1
	}
	*earlier = now
	d.sounding = rise(levels, background, floor) > prominence
	return d.sounding && bits.OnesCount64(d.changes) >= minChanges
}

// Sounding reports whether anything stood out from the background in the
// latest frame. Next to speech, that is likely to be more of it.
func (d *Detector) Sounding() bool { return d.sounding }

// background takes in the latest levels, and returns the lowest recent ones.
func (d *Detector) background(levels bands) bands {
	block := &d.quietest[d.frames/blockFrames%blocks]
	if d.frames%blockFrames == 0 {
		*block = levels
	}
	for band := range levels {
		block[band] = min(block[band], levels[band])
		for i := range d.quietest {
			levels[band] = min(levels[band], d.quietest[i][band])
		}
	}
	return levels
}

// rise sums how far levels are above both the background's ripple and a floor.
func rise(levels, background bands, floor float32) (sum float32) {
	for band, level := range levels {
		sum += max(0, level-max(background[band]+ripple, floor))
	}
	return sum
}

// difference compares the shapes of two spectra, apart from their loudness. It
// leaves out the bands that are empty in either, since any sound spills into
// those as it starts or stops.
func difference(a, b bands) float64 {
	floorA, floorB := slices.Max(a[:])-depth, slices.Max(b[:])-depth
	var count, sum, squares float64
	for band := range a {
		if a[band] > floorA && b[band] > floorB {
			gap := float64(a[band] - b[band])
			count, sum, squares = count+1, sum+gap, squares+gap*gap
		}
	}
	return math.Sqrt(max(0, squares-sum*sum/max(count, 1)) / bandCount)
}
