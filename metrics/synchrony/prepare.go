package synchrony

import (
	"context"
	"fmt"
	"math"
	"strings"

	"bionic/internal/refuse"
	"bionic/metrics"
	"bionic/metrics/signal"
)

func (j *job) findChannels(context.Context) error {
	if !j.Unfiltered && j.Band != (Band{}) {
		if err := j.useBand(j.Band); err != nil {
			return err
		}
	}
	a := j.found
	for i, x := range j.traces.Channels {
		if signal.Constant(x) {
			a.Constant = append(a.Constant, i)
		} else {
			a.Kept, j.channels = append(a.Kept, i), append(j.channels, x)
		}
	}
	if len(a.Kept) < 2 {
		return metrics.Undefinedf("synchrony needs at least 2 channels that vary, and the input has %d", len(a.Kept))
	}
	return j.checkSize(len(a.Kept), j.traces.Samples())
}

func (j *job) useBand(band Band) (err error) {
	if j.filter, err = signal.NewBandPass(band.Low, band.High, j.rate); err != nil {
		if j.traces.Rate == 0 {
			err = fmt.Errorf("%w; with no rate, a band is in cycles a sample", err)
		}
		return refuse.Input("%w", err)
	}
	// Past this limit, the length that is said to be needed is only a lower bound.
	j.found.Band, j.settling = band, j.filter.Settling(max(j.length/2+1, 1<<16))
	return nil
}

// settlingCycles is a little more than the filter of an automatic band takes to settle.
const settlingCycles = 10

// artefactHertz is the frequency below which a recording of voltage is mostly
// drift, eye movement and the shape of the amplifier's filter.
const artefactHertz = 4

func (j *job) findBand(ctx context.Context) (err error) {
	if j.Unfiltered || j.filter != nil {
		return nil
	}
	cycles, mains := 2*settlingCycles+j.cyclesNeeded(), 0.0
	if j.Trim != AutoTrim {
		cycles = max(4, j.cyclesNeeded()/(1-2*j.Trim))
	}
	slowest := cycles / float64(j.length)
	if strings.HasSuffix(j.traces.Unit, "V") && j.traces.Rate > 10*artefactHertz {
		slowest, mains = max(slowest, artefactHertz/j.rate), j.rate
	}
	frequency, peaked, err := findRhythm(ctx, splitTrials(j.channels, j.length), slowest, mains)
	if err != nil {
		return err
	}
	j.found.Peaked = peaked
	return j.useBand(bandAround(frequency, j.rate))
}

// cyclesNeeded is 0 over trials, where each time is measured by itself.
func (j *job) cyclesNeeded() float64 { return leastCycles * oneIf(j.Trials == 0) }

func (j *job) findTrim(context.Context) error {
	a, needed := j.found, 2.0
	if j.filter != nil {
		needed = max(1, math.Ceil(j.cyclesNeeded()*j.rate/a.Band.centre()))
	}
	switch share := j.Trim; {
	case share == AutoTrim && j.filter != nil:
		a.Trim = j.settling
		needed += 2 * float64(a.Trim)
	default:
		if share == AutoTrim {
			share = 0.1
		}
		a.Trim, needed = int(share*float64(j.length)), math.Ceil(needed/(1-2*share))
	}
	if a.Samples = max(0, j.length-2*a.Trim); float64(j.length) >= needed {
		return nil
	}
	has := fmt.Sprintf("at least %.0f samples, and there are %d", needed, j.length)
	switch {
	case j.filter == nil:
		return metrics.Undefinedf("a phase needs %s", has)
	case j.Trials > 0:
		return metrics.Undefinedf("trimming the ends in the band %s needs trials of %s", j.bandText(), has)
	}
	return metrics.Undefinedf("too little oscillation to take a phase from: %d cycles in the band %s, clear of the trimmed ends, need %s", leastCycles, j.bandText(), has)
}

func (j *job) bandText() string { return j.found.Band.Text(j.traces.Rate) }

func (j *job) findPhases(ctx context.Context) error {
	a := j.found
	channels, samples := len(a.Kept), a.Samples*max(1, j.Trials)
	j.trim = a.Trim
	j.unit = newPhases(channels, samples, j.Trials, j.fixedPoint(channels, samples))
	if j.Measure.countsLeads() {
		j.full = newPhases(channels, samples, j.Trials, false)
	}
	oscillates, err := j.extraction.run(ctx, j.channels)
	if err != nil {
		return err
	}
	var kept []int
	for row, channel := range a.Kept {
		if oscillates[row] {
			kept = append(kept, channel)
		} else {
			a.Quiet = append(a.Quiet, channel)
		}
	}
	if a.Kept = kept; len(kept) < 2 {
		return metrics.Undefinedf("no oscillation to take a phase from: %d of %d channels have only a trend or a brief event in the band %s, and a slower rhythm needs about %d cycles",
			len(a.Quiet), channels, j.bandText(), 2*settlingCycles+leastCycles)
	}
	if j.unit.keep(oscillates); j.full != nil {
		j.full.keep(oscillates)
	}
	return nil
}
