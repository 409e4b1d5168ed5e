package synchrony

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// Alpha is the level of every test, and the false-discovery rate among pairs.
const Alpha = 0.05

// Test sets a measure against surrogates, which keep each channel as it is and
// undo the timing between them. Over time each channel is rotated by 10% to 90%
// of its length, and over trials its trials are shuffled. A p-value is
// (1 + surrogates that reach the data) / (1 + surrogates).
//
// A rotation leaves a jump in phase at its seam, which two independent clocks of
// one frequency would not have. So where rotation leaves much of the locking, the
// data must also beat surrogates that have no seam: half of the record, taken
// from a random place in each channel. The p-value is then the larger of the two.
type Test struct {
	// Means has each surrogate's mean over pairs, and P the p-value of the data's.
	Means []float64
	P     float64
	// Seamless says that P also answers to the surrogates with no seam.
	Seamless bool
	// PairP has the p-value of each pair. Those up to Cutoff are significant; see [FDR].
	PairP  []float64
	Cutoff float64
	// Step is 1, unless a large test took only every Step-th time, of the data
	// and the surrogates alike.
	Step int
}

// Significant returns how many pairs pass.
func (t *Test) Significant() int {
	return floats.Count(func(p float64) bool { return p <= t.Cutoff }, t.PairP)
}

// FDR returns the largest p-value that the Benjamini-Hochberg (1995) procedure
// accepts at a false-discovery rate: the i-th least of n passes if it is at most
// rate i/n, and so do all below it. It is 0 if none passes.
func FDR(ps []float64, rate float64) (cutoff float64) {
	candidates := slices.DeleteFunc(slices.Clone(ps), func(p float64) bool { return p > rate })
	slices.Sort(candidates)
	for i, p := range candidates {
		if p <= rate*float64(i+1)/float64(len(ps)) {
			cutoff = p
		}
	}
	return cutoff
}

const (
	// steadyMean is the surrogates' mean, and steadyPair a pair's own value, from
	// which a seam could account for an excess of [leastExcess].
	steadyMean, steadyPair = 0.15, 0.3
	// tie is a difference that rounding and the filter's edges can make.
	tie = 1e-4
	// testBudget is the products in a test above which it thins the samples.
	testBudget = 1e9
)

// test runs the surrogates. MostStep is the thinning that would lose nothing.
func (p *phases) test(ctx context.Context, m Measure, count, mostStep int, seed uint64) (*Test, error) {
	p = p.quick(m)
	products := float64(pairCount(p.channels)+16*p.channels) * float64(p.samples) * float64(count)
	if p.fixed == nil {
		products *= 4
	}
	t := &Test{Step: max(1, min(mostStep, int(products/testBudget)))}
	p = p.thin(t.Step)
	data, err := p.measure(ctx, m)
	if err != nil {
		return nil, err
	}
	surrogates := p.surrogates(count, p.samples, seed, 0, func(s *phases, row int, rng *rand.Rand) {
		switch {
		case p.trials > 0:
			s.shuffle(row, p, rng)
		case row == 0: // It stays, so that a lone pair is never rotated back into step.
			s.cut(row, p, row, 0)
		default:
			s.cut(row, p, row, int((0.1+0.8*rng.Float64())*float64(p.samples)))
		}
	})
	if t.Means, t.P, t.PairP, err = p.compare(ctx, m, data[0], surrogates); err != nil {
		return nil, err
	}
	if p.trials == 0 {
		err = p.testSeamless(ctx, m, t, data[0], seed)
	}
	t.Cutoff = FDR(t.PairP, Alpha)
	return t, err
}

// surrogates fills each row by itself. Each family draws its own random numbers.
func (p *phases) surrogates(count, samples int, seed uint64, family int, fill func(s *phases, row int, rng *rand.Rand)) variants {
	return variants{"surrogates", count, samples, func(s *phases, i int) {
		rng := parallel.Rand(seed, 2*i+family)
		for row := range p.channels {
			fill(s, row, rng)
		}
	}}
}

// compare returns the surrogates' means, and the p-values of the data's mean and pairs.
func (p *phases) compare(ctx context.Context, m Measure, data []float64, surrogates variants) (means []float64, meanP float64, pairP []float64, err error) {
	bars := slices.Clone(data)
	floats.AddConst(-tie, bars)
	means, pairP, err = p.measureVariants(ctx, m, surrogates, bars)
	pValue := func(reached float64) float64 { return (1 + reached) / float64(1+surrogates.count) }
	for pair, reached := range pairP {
		pairP[pair] = pValue(reached)
	}
	bar := stat.Mean(bars, nil)
	return means, pValue(float64(floats.Count(func(mean float64) bool { return mean >= bar }, means))), pairP, err
}

// testSeamless raises the p-values that a seam could have made small.
func (p *phases) testSeamless(ctx context.Context, m Measure, t *Test, data []float64, seed uint64) error {
	t.Seamless = stat.Mean(t.Means, nil) >= steadyMean
	if p.samples < 4 || !t.Seamless && floats.Max(data) < steadyPair {
		return nil
	}
	// The data are measured on halves too, spread over the record as the surrogates' are.
	const places = 8
	half := p.blank(p.samples / 2)
	room, together := p.samples-half.samples, make([]float64, len(data))
	for place := range places {
		half.cutAll(p, room*(2*place+1)/(2*places))
		values, err := half.measure(progress.Hide(ctx), m)
		if err != nil {
			return err
		}
		floats.AddScaled(together, 1.0/places, values[0])
	}
	surrogates := p.surrogates(len(t.Means), half.samples, seed, 1, func(s *phases, row int, rng *rand.Rand) {
		s.cut(row, p, row, rng.IntN(room+1))
	})
	_, meanP, pairP, err := p.compare(ctx, m, together, surrogates)
	if t.Seamless {
		t.P = max(t.P, meanP)
	}
	for pair, value := range data {
		if value >= steadyPair {
			t.PairP[pair] = max(t.PairP[pair], pairP[pair])
		}
	}
	return err
}
