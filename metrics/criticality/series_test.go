package criticality

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/metrics"
	"bionic/metrics/signal"
)

// Theory gives α = (χ+1)/2; the expected values are an independent simulation's.
func TestColouredNoise(t *testing.T) {
	const draws = 8
	for exponent, want := range []struct{ alpha, chi float64 }{{0.50, 0}, {0.99, 1.01}, {1.48, 2.01}} {
		var alpha, chi, robust float64
		for i := range draws {
			x := signal.PowerLawNoise(16384, float64(exponent), parallel.Rand(1, i))
			dfa, _ := DFA(x, ShortestWindow)
			plain, _ := spectrumLine(x, UsualBand(1))
			line, _ := Aperiodic(x, UsualBand(1))
			alpha, chi, robust = alpha+dfa.Slope/draws, chi-plain.Slope/draws, robust-line.Slope/draws
		}
		near(t, "α", alpha, want.alpha, 0.03)
		near(t, "χ", chi, want.chi, 0.03)
		near(t, "χ without peaks", robust, want.chi, 0.03)
	}
}

func TestFluctuationIsTheRootMeanSquareOfDetrendedWindows(t *testing.T) {
	walk := signal.RandomWalk(105, parallel.Rand(1, 0))
	var residuals []float64
	for window := range slices.Chunk(walk[:100], 20) {
		residuals = append(residuals, signal.Detrend(window)...)
	}
	near(t, "F", fluctuation(walk, 20), stat.PopStdDev(residuals, nil), 1e-12)
}

func TestAPeakDoesNotTiltTheSlope(t *testing.T) {
	x := signal.PowerLawNoise(30_000, 1, parallel.Rand(1, 0))
	for i := range x {
		x[i] += 3 * math.Sin(2*math.Pi*4.2*float64(i)/250)
	}
	line, _ := Aperiodic(x, UsualBand(250))
	near(t, "χ", -line.Slope, 1, 0.08)
}

func TestPermutationEntropy(t *testing.T) {
	// The logistic map at r = 4 visits the orderings of 3 with chances 1/3, 1/15, 2/15, 1/5, 4/15 and 0.
	logistic := []float64{0.3}
	for i := range 100_000 {
		logistic = append(logistic, 4*logistic[i]*(1-logistic[i]))
	}
	for name, c := range map[string]struct {
		x    []float64
		want float64
	}{
		"ramp":     {floats.Span(make([]float64, 100), 0, 1), 0},
		"zigzag":   {slices.Repeat([]float64{0, 1}, 50), math.Log(2) / math.Log(6)},
		"noise":    {signal.WhiteNoise(10_000, parallel.Rand(1, 0)), 1},
		"logistic": {logistic, stat.Entropy([]float64{1.0 / 3, 1.0 / 15, 2.0 / 15, 1.0 / 5, 4.0 / 15}) / math.Log(6)},
	} {
		got, _ := PermutationEntropy(c.x, 3)
		near(t, name, got, c.want, 0.003)
	}
}

func TestConstantAndShortSeriesAreUndefined(t *testing.T) {
	for _, x := range [][]float64{nil, {1, 2, 3}, slices.Repeat([]float64{7}, 5000)} {
		_, dfa := DFA(x, ShortestWindow)
		_, slope := Aperiodic(x, UsualBand(1))
		_, entropy := PermutationEntropy(x, 4)
		_, branching := BranchingRatio(t.Context(), x)
		for i, err := range []error{dfa, slope, entropy, branching} {
			if !errors.As(err, new(metrics.Undefined)) {
				t.Errorf("%d samples: measure %d gave %v", len(x), i, err)
			}
		}
	}
}
