package synchrony

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/refuse"
	"bionic/metrics"
	"bionic/metrics/signal"
)

// AutoTrim is the [Options.Trim] that cuts the filter's settling time from each
// end, or 10% where there is no filter.
const AutoTrim = -1

// Options say how traces are analysed. Start from [Defaults].
type Options struct {
	// Band is the band to filter to. The zero Band is 0.75 to 1.25 times the
	// frequency of the strongest rhythm.
	Band Band
	// Unfiltered only removes each channel's mean. KeepOffset then leaves that in
	// too, as the 2021 paper does.
	Unfiltered, KeepOffset bool
	// Trim is the share of the samples to cut from each end, or [AutoTrim].
	Trim float64
	// Surrogates may be 0, for no test and no verdict.
	Surrogates int
	// Measure is estimated and tested beside the PLV, which always decides the verdict.
	Measure Measure
	// Window, if not 0, is the samples in each of a series of half-overlapping windows.
	Window int
	// Trials, if not 0, says that each channel is this many trials of one length,
	// end to end. Each is filtered by itself, and locking is measured over trials.
	Trials int
	Seed   uint64
}

// Defaults returns the sound options.
func Defaults() Options { return Options{Trim: AutoTrim, Surrogates: 199, Measure: PLV, Seed: 1} }

func (o Options) check(t *metrics.Traces) error {
	for i, x := range t.Channels {
		if len(x) != t.Samples() {
			return refuse.Input("channel %d has %d samples, and channel 1 has %d", i+1, len(x), t.Samples())
		}
	}
	switch {
	case o.Trim != AutoTrim && !(0 <= o.Trim && o.Trim < 0.5):
		return refuse.Input("the trim is %g; allowed: a share of each end, from 0 to under 0.5", o.Trim)
	case o.Surrogates < 0:
		return refuse.Input("the number of surrogates is %d; allowed: 0 or more", o.Surrogates)
	case o.Trials < 0 || o.Trials == 1:
		return refuse.Input("locking over trials needs at least 2 trials, since one always gives 1, and got %d; leave out the trials to measure PLV over time", o.Trials)
	case o.Trials > 0 && t.Samples()%o.Trials != 0:
		return refuse.Input("%d samples do not make %d trials of one length; choose a range of samples that does", t.Samples(), o.Trials)
	case o.Window < 0 || o.Window == 1:
		return refuse.Input("the window is %d; allowed: 2 samples or more, or 0 for none", o.Window)
	case o.Window > 0 && o.Trials > 0:
		return refuse.Input("locking over trials is already measured at each time; leave out the window or the trials")
	}
	return o.Measure.check()
}

// checkFinite names the first channel that has a NaN or an infinity.
func checkFinite(ctx context.Context, channels [][]float64) error {
	// A sum is quick to take, and is finite only if each term is.
	sums := make([]float64, len(channels))
	err := parallel.For(ctx, len(channels), func(i int) error {
		sums[i] = floats.Sum(channels[i])
		return nil
	})
	for i, sum := range sums {
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			return refuse.Input("channel %d: %w", i+1, cmp.Or(signal.CheckFinite(channels[i]), errors.New("its values are too large to add up; rescale them")))
		}
	}
	return err
}

// fixedPoint reports whether the job is large enough to trade the last digits of
// each PLV for speed.
func (o Options) fixedPoint(channels, samples int) bool {
	return o.Trials == 0 && float64(pairCount(channels))*float64(samples) > 3e7
}

// checkSize refuses a job that would not fit in memory.
func (o Options) checkSize(channels, samples int) error {
	const exactBytes, floatBytes = 16, 8
	perSample, pairLists := float64(exactBytes+numerics.PhasorBytes), 2.0
	if o.fixedPoint(channels, samples) {
		perSample = numerics.PhasorBytes
	}
	if o.Measure.countsLeads() {
		perSample += exactBytes
	}
	workers := float64(runtime.GOMAXPROCS(0))
	if o.Surrogates > 0 || o.Window > 0 {
		perSample, pairLists = perSample*(2+workers), 10+2*workers
	}
	n := float64(channels)
	transforms := 24 * floatBytes * min(workers, n/2) // For each sample, at the worst length.
	return refuse.IfTooLarge(fmt.Sprintf("the synchrony of %d channels of %d samples", channels, samples),
		(perSample*n+transforms)*float64(samples)+pairLists*floatBytes*n*n/2)
}
