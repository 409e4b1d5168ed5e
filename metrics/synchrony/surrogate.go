package synchrony

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// Alpha is the highest p-value that can pass, and the false-discovery rate among pairs.
const Alpha = 0.05

// Test sets a measure against surrogates, which keep each channel as it is and
// undo the timing between them. Over time each channel is rotated by a random
// amount, and over trials its trials are shuffled. Small rotations are not left
// out, as they often are: that rejects 6% to 8% of independent pairs, and not 5%.
// A p-value is (1 + surrogates that reach the data) / (1 + surrogates).
//
// A rotation leaves a jump in phase at its seam, which two independent clocks of
// one frequency would not have. So where rotation leaves much of the locking, data
// that pass must also beat surrogates that have no seam: the record is cut into a
// few blocks, each measured by itself, and every channel's blocks are shuffled.
// The p-value is then the larger of the two.
type Test struct {
	// Means has each surrogate's mean over pairs, and P the p-value of the data's.
	Means []float64
	P     float64
	// Blocks, if not 0, says that P also answers to a shuffle of this many blocks.
	Blocks int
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
	tie = 3e-5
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
	surrogates := variants{"surrogates", count, 1, p.samples, func(s *phases, i, _ int) {
		rng := parallel.Rand(seed, 2*i)
		for row := range p.channels {
			if p.trials > 0 {
				s.shuffle(row, p, rng)
			} else {
				s.cut(row, p, row, rng.IntN(p.samples))
			}
		}
	}}
	if t.Means, t.P, t.PairP, err = p.compare(ctx, m, data[0], surrogates); err != nil {
		return nil, err
	}
	if p.trials == 0 {
		err = p.testSeamless(ctx, m, t, data[0], seed)
	}
	t.Cutoff = FDR(t.PairP, Alpha)
	return t, err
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

// testSeamless raises the p-values that a seam could have made pass.
func (p *phases) testSeamless(ctx context.Context, m Measure, t *Test, data []float64, seed uint64) (err error) {
	var meanP float64
	var pairP []float64
	if floats.Max(data) >= steadyPair && FDR(t.PairP, Alpha) > 0 {
		if meanP, pairP, err = p.shuffleBlocks(ctx, m, blocksFor(2), len(t.Means), seed); err != nil {
			return err
		}
		for pair, value := range data {
			if value >= steadyPair {
				t.PairP[pair] = max(t.PairP[pair], pairP[pair])
			}
		}
	}
	if stat.Mean(t.Means, nil) >= steadyMean && t.P <= Alpha {
		if t.Blocks = blocksFor(p.channels); pairP == nil || t.Blocks != blocksFor(2) {
			meanP, _, err = p.shuffleBlocks(ctx, m, t.Blocks, len(t.Means), seed)
		}
		t.P = max(t.P, meanP)
	}
	return err
}

// blocksFor returns the fewest blocks that the channels can arrange in several
// hundred ways. Longer blocks show more of a slow drift that the channels share.
func blocksFor(channels int) int {
	blocks, orders := 3, 6.0
	for math.Pow(orders, float64(channels-1)) < 500 {
		blocks++
		orders *= float64(blocks)
	}
	return blocks
}

// shuffleBlocks returns the p-values of the mean and of the pairs, each averaged over blocks.
func (p *phases) shuffleBlocks(ctx context.Context, m Measure, blocks, count int, seed uint64) (meanP float64, pairP []float64, err error) {
	if p.samples < 2*blocks {
		return 1, slices.Repeat([]float64{1}, pairCount(p.channels)), nil
	}
	block, data := p.blank(p.samples/blocks), make([]float64, pairCount(p.channels))
	for b := range blocks {
		block.cutAll(p, b*block.samples)
		values, err := block.measure(progress.Hide(ctx), m)
		if err != nil {
			return 0, nil, err
		}
		floats.AddScaled(data, 1/float64(blocks), values[0])
	}
	_, meanP, pairP, err = p.compare(ctx, m, data, variants{"shuffled blocks", count, blocks, block.samples, func(s *phases, i, part int) {
		rng := parallel.Rand(seed, 2*i+1)
		for row := range p.channels {
			s.cut(row, p, row, rng.Perm(blocks)[part]*s.samples)
		}
	}})
	return meanP, pairP, err
}
