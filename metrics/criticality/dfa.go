package criticality

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/metrics"
	"bionic/metrics/signal"
)

// ShortestWindow is the usual shortest window of [DFA], in samples.
const ShortestWindow = 16

// Line is a straight line fitted to ln Y against ln X.
type Line struct {
	X, Y                       []float64
	Intercept, Slope, RSquared float64
}

// At returns the line's Y at x.
func (l *Line) At(x float64) float64 { return math.Exp(l.Intercept + l.Slope*math.Log(x)) }

// fit uses the points whose weight is 1, or all of them if weights is nil.
func (l *Line) fit(weights []float64) {
	x, y := apply(l.X, math.Log), apply(l.Y, math.Log)
	l.Intercept, l.Slope = stat.LinearRegression(x, y, weights, false)
	l.RSquared = stat.RSquared(x, y, weights, l.Intercept, l.Slope)
}

// DFA is detrended fluctuation analysis (Peng et al. 1994, Phys. Rev. E 49,
// 1685). It cuts the running sum of the standardised series into windows,
// removes a line from each, and takes the root mean square F over them all. X
// holds 20 window sizes, spaced by equal factors from shortest to a tenth of the
// series, and Y holds F. The slope is the exponent α: 0.5 for white noise, 1
// for 1/f noise and 1.5 for a random walk.
//
// It is undefined for a constant series, and for one too short for the sizes to
// span a decade. The cost is O(len(x)).
func DFA(x []float64, shortest int) (*Line, error) {
	if len(x) < 100*shortest {
		return nil, metrics.Undefinedf("it needs %d samples, and there are %d", 100*shortest, len(x))
	}
	walk, err := signal.Standardize(x)
	if err != nil {
		return nil, err
	}
	floats.CumSum(walk, walk)
	sizes := slices.Compact(apply(floats.LogSpan(make([]float64, 20), float64(shortest), float64(len(x)/10)), math.Round))
	line := &Line{X: sizes, Y: apply(sizes, func(size float64) float64 { return fluctuation(walk, int(size)) })}
	if !(floats.Min(line.Y) > 1e-7) {
		return nil, metrics.Undefined("the series is constant within its windows")
	}
	line.fit(nil)
	return line, nil
}

func fluctuation(walk []float64, size int) float64 {
	n, windows := float64(size), len(walk)/size
	var residual float64
	for window := range slices.Chunk(walk[:windows*size], size) {
		// Taking off the chord first keeps the sums small, so that little cancels.
		chord, rise := window[0], (window[size-1]-window[0])/(n-1)
		var sum, moment, squares float64
		for i, y := range window {
			y -= chord + rise*float64(i)
			sum, moment, squares = sum+y, moment+float64(i)*y, squares+y*y
		}
		moment -= sum * (n - 1) / 2
		residual += squares - sum*sum/n - moment*moment/(n*(n*n-1)/12)
	}
	return math.Sqrt(residual / float64(windows*size))
}
