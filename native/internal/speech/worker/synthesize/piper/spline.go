//go:build speech

package piper

import "math"

const (
	bins = 10
	// A spline maps -bound to bound onto itself, and is the identity outside.
	bound = 5
	// minShare is the smallest share of the range that a bin has, and also the smallest slope.
	minShare = 1e-3
)

// A spline is a rising curve of rational quadratic pieces (Durkan et al.,
// "Neural Spline Flows"): the bins' raw widths, heights and inner slopes.
type spline [3*bins - 1]float32

// invert returns the x at which the curve is y.
func (s *spline) invert(y float64) float64 {
	if math.Abs(y) > bound {
		return y
	}
	xs, ys := knots(s[:bins]), knots(s[bins:2*bins])
	bin := 0
	for bin < bins-1 && y >= ys[bin+1] {
		bin++
	}
	width, height, rise := xs[bin+1]-xs[bin], ys[bin+1]-ys[bin], y-ys[bin]
	mean, left := height/width, s.slope(bin)
	bend := rise * (left + s.slope(bin+1) - 2*mean)
	a, b, c := height*(mean-left)+bend, height*left-bend, -mean*rise
	return xs[bin] + width*2*c/(-b-math.Sqrt(max(0, b*b-4*a*c)))
}

func (s *spline) slope(knot int) float64 {
	if knot == 0 || knot == bins {
		return 1
	}
	return minShare + math.Log1p(math.Exp(float64(s[2*bins+knot-1])))
}

// knots returns the edges of bins whose sizes are the softmax of raw.
func knots(raw []float32) (edges [bins + 1]float64) {
	var shares [bins]float64
	total := 0.0
	for i := range shares {
		shares[i] = math.Exp(float64(raw[i]) / math.Sqrt(channels))
		total += shares[i]
	}
	edges[0] = -bound
	for i, share := range shares {
		edges[i+1] = edges[i] + 2*bound*(minShare+(1-minShare*bins)*share/total)
	}
	return edges
}
