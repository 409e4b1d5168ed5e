package score

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/metrics"
)

// fewestChannels give several pairs, without which locking has no spread.
const fewestChannels = 3

// readTraces reads the indices of synchrony and dynamics. Their errors come from
// leaving out each block of the record in turn (the jackknife).
func (p *Profile) readTraces(ctx context.Context, t *metrics.Traces) error {
	channels, err := usableChannels(t)
	if err != nil {
		return err
	}
	if p.Windows, err = chooseWindows(ctx, channels, t.Rate); err != nil {
		return err
	}
	if len(channels) < fewestChannels {
		p.Missing[Synchrony] = metrics.Undefined("it needs 3 channels that vary")
	}
	summed, err := sumBlocks(ctx, channels, p.Windows)
	if err != nil {
		return err
	}
	// The last estimate leaves out no block.
	estimates := make([]values, blocks+1)
	err = parallel.For(ctx, len(estimates), func(without int) error {
		estimates[without] = estimate(summed, without, len(channels))
		return nil
	})
	if err != nil {
		return err
	}
	for name, value := range estimates[blocks] {
		p.Readings[name] = Reading{value, math.Sqrt(blocks-1) * stat.PopStdDev(column(estimates[:blocks], name), nil)}
	}
	if len(channels) >= fewestChannels && p.discount(Locking, p.Windows.chanceLocking()) {
		p.Readings[Spread] = Reading{0, p.Readings[Spread].Error} // without locking it has no spread
	}
	p.discount(Rhythm, p.Windows.chanceRhythm(p.Readings[Locking].Value))
	return nil
}

func sumBlocks(ctx context.Context, channels [][]float64, w Windows) ([]*sums, error) {
	all, err := frames(ctx, channels, w)
	if err != nil {
		return nil, err
	}
	summed := make([]*sums, blocks)
	return summed, parallel.For(ctx, blocks, func(b int) error {
		summed[b] = newSums(len(channels))
		for t := b * w.Count / blocks; t < (b+1)*w.Count/blocks; t++ {
			summed[b].addWindow(all, t)
		}
		return nil
	})
}

// estimate deals the blocks into two halves. What chance puts in one half is not
// in the other, so a rhythm or a spread counts only as far as both show it.
func estimate(summed []*sums, without, channels int) values {
	whole, halves := newSums(channels), [2]*sums{newSums(channels), newSums(channels)}
	for b, block := range summed {
		if b != without {
			whole.add(block)
			halves[b%2].add(block)
		}
	}
	first, second := halves[0].spectrum(), halves[1].spectrum()
	v := values{
		Slope:  slope(whole.spectrum()),
		Rhythm: min(height(first, tallest(second)), height(second, tallest(first))),
	}
	if channels >= fewestChannels {
		v[Locking], v[Spread] = locking(whole, halves)
	}
	return v
}

// slope returns χ of the line 1/f^χ through a log spectrum, with each octave
// weighing the same. It is 0 for white noise and 2 for a random walk.
func slope(spectrum bins[float64]) float64 {
	var logs, weights []float64
	for k := float64(LowestCycles); k <= HighestCycles; k++ {
		logs, weights = append(logs, math.Log(k)), append(weights, 1/k)
	}
	_, beta := stat.LinearRegression(logs, spectrum[LowestCycles:], weights, false)
	return -beta
}

// tallest returns the cycles, among those of theta and alpha, with the greatest height.
func tallest(spectrum bins[float64]) int {
	best := 6
	for k := best + 1; k <= 13; k++ {
		if height(spectrum, k) > height(spectrum, best) {
			best = k
		}
	}
	return best
}

// height returns, in dB, how far a log spectrum at k ± 1 cycles stands above the
// power law through its flanks, about an octave to each side. It is 0 for any power law.
func height(spectrum bins[float64], k int) float64 {
	centre := func(from, to float64) (logCycles, logPower float64) {
		first, last := max(int(math.Round(from)), LowestCycles), min(int(math.Round(to)), HighestCycles)
		for k := first; k <= last; k++ {
			logCycles += math.Log(float64(k))
		}
		return logCycles / float64(last-first+1), stat.Mean(spectrum[first:last+1], nil)
	}
	const near, far = 1.7, 2.8
	f := float64(k)
	x0, y0 := centre(f/far, f/near)
	x, y := centre(f-1, f+1)
	x1, y1 := centre(f*near, f*far)
	return (y - y0 - (y1-y0)*(x-x0)/(x1-x0)) * 10 / math.Ln10
}

// locking returns the root of the mean phase consistency of the pairs, which is a
// PLV without its bias, and the SD of the consistency among the pairs. Each
// frequency weighs as its power per octave, so both describe what carries the signal.
func locking(whole *sums, halves [2]*sums) (level, spread float64) {
	spectrum := whole.spectrum()
	var weights, means, variances []float64
	for k := LowestCycles; k <= HighestCycles; k++ {
		weights = append(weights, float64(k)*math.Exp(spectrum[k]))
		means = append(means, stat.Mean(whole.consistency(k), nil))
		variances = append(variances, stat.Covariance(halves[0].consistency(k), halves[1].consistency(k), nil))
	}
	root := func(x []float64) float64 { return math.Sqrt(max(0, floats.Dot(x, weights)/floats.Sum(weights))) }
	return root(means), root(variances)
}
