package score_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"bionic/internal/parallel"
	"bionic/metrics"
	"bionic/metrics/score"
	"bionic/metrics/signal"
	"bionic/metrics/structure/generate"
)

func measure(t *testing.T, g *metrics.Graph, traces *metrics.Traces) *score.Profile {
	t.Helper()
	p, err := score.Measure(t.Context(), g, traces, 1)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func tracesOf(channels int, rate float64, channel func(c int) []float64) *metrics.Traces {
	traces := &metrics.Traces{Clock: metrics.Seconds, Rate: rate}
	for c := range channels {
		traces.Channels = append(traces.Channels, channel(c))
	}
	return traces
}

func TestRandomAndCompleteGraphsAreAtChance(t *testing.T) {
	rng := parallel.Rand(1, 0)
	graphs := []*metrics.Graph{generate.Complete(40), generate.Random(200, 1500, false, rng)}
	if !testing.Short() {
		graphs = append(graphs, generate.Random(1500, 100_000, false, rng)) // which is sampled
	}
	for _, g := range graphs {
		p := measure(t, g, nil)
		for name, want := range map[string]float64{score.Clustering: 0, score.Modularity: 0, score.Hubs: 0, score.Efficiency: 1} {
			near(t, name, p.Readings[name].Value, want, 0.04)
		}
	}
}

func TestARingHasItsClosedForms(t *testing.T) {
	const n, k = 200, 10
	p, density := measure(t, generate.Ring(n, k), nil), k/(n-1.0)
	near(t, "clustering", p.Readings[score.Clustering].Value, (3*(k-2)/(4*(k-1.0))-density)/(1-density), 0.005)
	// Normal degrees have a Gini coefficient of SD / (mean √π).
	gini := math.Sqrt(k*(1-density)) / (k * math.Sqrt(math.Pi))
	near(t, "inequality", p.Readings[score.Hubs].Value, -gini/(1-gini), 0.015)
}

func TestADenseWeightedGraphIsJudgedByItsStrongEdges(t *testing.T) {
	const n = 41 // which keeps a mean degree of 8
	g := generate.Complete(n)
	g.Weighted = true
	for i, e := range g.Edges {
		apart := math.Abs(float64(e.From - e.To))
		g.Edges[i].Weight = -1 / min(apart, n-apart)
	}
	got, want := measure(t, g, nil), measure(t, generate.Ring(n, 8), nil)
	near(t, "clustering", got.Readings[score.Clustering].Value, want.Readings[score.Clustering].Value, 0.01)
}

func TestPowerLawNoiseHasItsSlopeAndNothingElse(t *testing.T) {
	for _, rate := range []float64{0, 128, 500} {
		for _, exponent := range []float64{0, 1, 2} {
			p := measure(t, nil, tracesOf(6, rate, func(c int) []float64 { return signal.PowerLawNoise(20_000, exponent, parallel.Rand(1, c)) }))
			near(t, "slope", p.Readings[score.Slope].Value, exponent, 0.15)
			near(t, "rhythm", p.Readings[score.Rhythm].Value, 0, 1)
			near(t, "locking", p.Readings[score.Locking].Value, 0, 0.06)
			near(t, "spread", p.Readings[score.Spread].Value, 0, 0.03)
		}
	}
}

func TestLockingOfTwoGroupsOfCopies(t *testing.T) {
	// Of the 6 pairs, 2 have a consistency of 1 and the rest of 0.
	p := measure(t, nil, tracesOf(4, 100, func(c int) []float64 {
		x := signal.WhiteNoise(10_000, parallel.Rand(1, c/2))
		floats.Scale(math.Pow(-1e40, float64(c)), x)
		clear(x[:20])
		return x
	}))
	near(t, "locking", p.Readings[score.Locking].Value, math.Sqrt(1.0/3), 0.01)
	near(t, "spread", p.Readings[score.Spread].Value, math.Sqrt(4.0/15), 0.01)
}

// With one index of two at its floor, a part is at most √(1/17) = 0.243.
func TestLittleDataDoesNotScoreByChance(t *testing.T) {
	references := score.Builtin()
	for seed := range uint64(40) {
		for _, channels := range []int{1, 3} {
			// An exponent of 1 puts the slope in its band, so only the rhythm is left to chance.
			noise := tracesOf(channels, 0, func(c int) []float64 { return signal.PowerLawNoise(500, 1, parallel.Rand(seed, c)) })
			for part, e := range references.Score(measure(t, nil, noise), 1).Parts {
				if e.Value > 0.25 {
					t.Errorf("seed %d: %d channels of noise have %s %.2f", seed, channels, part, e.Value)
				}
			}
		}
		copies := tracesOf(16, 0, func(int) []float64 { return signal.PowerLawNoise(500, 1, parallel.Rand(seed, 0)) })
		if degree := references.Score(measure(t, nil, copies), 1).Degree.Value; degree > 0.25 {
			t.Errorf("seed %d: copies of one noise have %.2f", seed, degree)
		}
		g := generate.Random(16, 32, false, parallel.Rand(seed, 0))
		if degree := references.Score(measure(t, g, nil), 1).Degree.Value; degree > 0.5 {
			t.Errorf("seed %d: a small random graph has %.2f", seed, degree)
		}
	}
}

func TestAPlainRhythmCountsInLittleData(t *testing.T) {
	p := measure(t, nil, tracesOf(1, 200, func(int) []float64 {
		x := signal.WhiteNoise(1000, parallel.Rand(1, 0))
		for i := range x {
			x[i] += math.Sin(2 * math.Pi * 10 * float64(i) / 200)
		}
		return x
	}))
	if height := p.Readings[score.Rhythm].Value; height < 6 || len(p.Discounted) > 0 {
		t.Errorf("the rhythm is %.1f dB, with %v discounted", height, p.Discounted)
	}
}

func TestWhatCannotBeMeasuredIsMissing(t *testing.T) {
	noise := func(n int) func(int) []float64 {
		return func(c int) []float64 { return signal.WhiteNoise(n, parallel.Rand(1, c)) }
	}
	training := tracesOf(3, 0, noise(1000))
	training.Clock = metrics.Epochs
	for _, c := range []struct {
		profile *score.Profile
		part    score.Part
		why     string
	}{
		{measure(t, new(metrics.Graph), nil), score.Structure, "10 connected nodes"},
		{measure(t, generate.Ring(9, 2), nil), score.Structure, "there are 9"},
		{measure(t, nil, training), score.Dynamics, "over epochs"},
		{measure(t, nil, training), score.Synchrony, "over epochs"},
		{measure(t, nil, tracesOf(2, 0, noise(288))), score.Synchrony, "3 channels"},
		{measure(t, nil, tracesOf(3, 0, noise(287))), score.Dynamics, "288 samples"},
		{measure(t, nil, tracesOf(3, 0, func(int) []float64 { return make([]float64, 500) })), score.Dynamics, "constant"},
	} {
		if got := string(c.profile.Missing[c.part]); !strings.Contains(got, c.why) {
			t.Errorf("%s is missing because %q, want %q", c.part, got, c.why)
		}
	}
}

func TestAnyInputScoresWithinItsInterval(t *testing.T) {
	references := score.Builtin()
	rapid.Check(t, func(t *rapid.T) {
		rng := parallel.Rand(rapid.Uint64().Draw(t, "seed"), 0)
		g := generate.Random(rapid.IntRange(0, 16).Draw(t, "nodes"), rapid.IntRange(0, 120).Draw(t, "edges"), false, rng)
		samples, rate := rapid.IntRange(280, 700).Draw(t, "samples"), rapid.SampledFrom([]float64{0, 1, 64, 100.5, 1e9}).Draw(t, "rate")
		traces := tracesOf(rapid.IntRange(1, 4).Draw(t, "channels"), rate, func(int) []float64 {
			x, ramp := make([]float64, samples), rapid.Float64Range(-1, 1).Draw(t, "ramp")
			for i := range x {
				x[i] = ramp * float64(i)
			}
			x[rng.IntN(samples)] = rapid.Float64().Draw(t, "spike")
			return x
		})
		p, err := score.Measure(t.Context(), g, traces, 1)
		if err != nil {
			t.Fatal(err)
		}
		if d := references.Score(p, 1).Degree; !(0 <= d.Low && d.Low <= d.Value && d.Value <= d.High && d.High <= 1) {
			t.Fatalf("the degree is %v, from %v", d, p.Readings)
		}
	})
}
