package synchrony

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/parallel"
	"bionic/metrics/signal"
)

func TestIndependentPairsStayWellUnderFivePercent(t *testing.T) {
	if testing.Short() {
		t.Skip("analyses 600 pairs")
	}
	passed := 0
	for seed := range 600 {
		passed += int(oneIf(analyze(t, Defaults(), noises(2, 400, 0, parallel.Rand(7, seed))...).Verdict == Synchronous))
	}
	near(t, "the share called synchronous", float64(passed)/600, surePValue, 0.015)
}

func TestTightlyLockedOscillatorsAreSynchronous(t *testing.T) {
	for _, oscillators := range []int{10, 40} {
		k := Kuramoto{Oscillators: oscillators, Frequency: 10, Spread: 0.1, Noise: 1e-4, Coupling: 10}
		wantVerdict(t, analyze(t, Defaults(), k.Signals(tenSeconds, rate, parallel.Rand(1, 0))...), Synchronous, "keep one phase")
		k.Spread, k.Coupling = 0, 0
		wantVerdict(t, analyze(t, Defaults(), k.Signals(tenSeconds, rate, parallel.Rand(1, 0))...), Undetermined, "clocks of equal frequency")
	}
}

func TestCopiesOfANoisyRhythmAreSynchronous(t *testing.T) {
	for seed := range 5 {
		x := cosine(10, 0)
		floats.AddScaled(x, 0.1, signal.WhiteNoise(len(x), parallel.Rand(1, seed)))
		wantVerdict(t, analyze(t, Defaults(), x, x), Synchronous, "")
		wantVerdict(t, analyze(t, Defaults(), x[6:], x[:len(x)-6]), Synchronous, "")
	}
}

func TestAChancePeakDoesNotHideSharedNoise(t *testing.T) {
	for seed := range 40 {
		x := noises(2, 1000, 0, parallel.Rand(3, seed))
		floats.AddScaled(x[1], 2, x[0])
		wantVerdict(t, analyze(t, Defaults(), x...), Synchronous, "")
	}
}

func TestAFewSharedStepsAreNotSynchrony(t *testing.T) {
	for _, curve := range [][]float64{
		sampled(500, func(t float64) float64 { return oneIf(t > 250) }),
		sampled(500, func(t float64) float64 { return math.Tanh(t - 250) }),
		sampled(5000, func(t float64) float64 { return oneIf(int(t)/1000%2 == 0) }),
	} {
		for weight, want := range map[float64]Verdict{0: NotSynchronous, 1: Synchronous} {
			x := noises(4, len(curve), 0, parallel.Rand(1, 0))
			first := slices.Clone(x[0])
			for _, y := range x {
				floats.AddScaled(y, 2*weight, first)
				floats.AddScaled(y, 100, curve)
			}
			wantVerdict(t, analyze(t, Defaults(), x...), want, "")
		}
	}
}
