package synchrony

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/refuse"
	"bionic/metrics"
	"bionic/metrics/signal"
)

// Analyze measures the phase locking of every pair of channels, and says whether
// they are synchronous. It removes each channel's mean and trend, band-passes it,
// takes the angle of its analytic signal, and trims the ends. A channel with no
// phase is left out. Too little data is no error: the verdict is [Undetermined],
// and its reason says how much is needed.
//
// The cost is O(channels² × samples × (1 + surrogates)). Above 3e7 pairs times
// samples, phases are held in fixed point, which moves a PLV by about 1e-4/√samples.
func Analyze(ctx context.Context, t *metrics.Traces, o Options) (*Analysis, error) {
	if err := o.check(t); err != nil {
		return nil, err
	}
	j := &job{Options: o, traces: t, rate: 1, length: t.Samples() / max(1, o.Trials), found: new(Analysis)}
	if t.Rate > 0 {
		j.rate = t.Rate
	}
	err := j.run(ctx)
	if errors.As(err, new(metrics.Undefined)) {
		j.found.Undefined, j.found.Verdict, j.found.Reason = err, Undetermined, err.Error()
	} else if err != nil {
		return nil, err
	}
	return j.found, nil
}

// job is one analysis under way.
type job struct {
	Options
	traces *metrics.Traces
	// rate is 1 where the traces have none, and length is that of one trial.
	rate   float64
	length int
	// channels are those that vary.
	channels [][]float64
	found    *Analysis
	extraction
}

func (j *job) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{j.findChannels, j.findBand, j.findTrim, j.findPhases, j.estimate, j.follow, j.decide} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) findChannels(context.Context) (err error) {
	if !j.Unfiltered && j.Band != (Band{}) {
		if err := j.useBand(j.Band); err != nil {
			return err
		}
	}
	a := j.found
	for i, x := range j.traces.Channels {
		// A sum is quicker to take, and is finite only if each term is.
		if mean := stat.Mean(x, nil); len(x) > 0 && mean-mean != 0 {
			return refuse.Input("channel %d: %w", i+1, cmp.Or(signal.CheckFinite(x), errors.New("its values are too large to add up; rescale them")))
		}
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
	j.found.Band = band
	return nil
}

func (j *job) findBand(ctx context.Context) (err error) {
	if j.Unfiltered || j.filter != nil {
		return nil
	}
	// An automatic band settles in about 8 cycles at each end.
	cycles, mains := 20+j.cyclesNeeded(), 0.0
	if j.Trim != AutoTrim {
		cycles = max(4, j.cyclesNeeded()/(1-2*j.Trim))
	}
	if strings.HasSuffix(j.traces.Unit, "V") {
		mains = j.traces.Rate
	}
	frequency, peaked, err := findRhythm(ctx, splitTrials(j.channels, j.length), cycles/float64(j.length), mains)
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
		// Past this limit the estimate of what is needed is only a lower bound.
		a.Trim = j.filter.Settling(max(j.length, 1<<16))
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
	j.keepOffset, j.extraction.length, j.trim = j.KeepOffset && j.Unfiltered, j.length, a.Trim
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
		return metrics.Undefinedf("no oscillation to take a phase from: %d of %d channels have only a trend or a brief event in the band %s",
			len(a.Quiet), channels, j.bandText())
	}
	if j.unit.keep(oscillates); j.full != nil {
		j.full.keep(oscillates)
	}
	return nil
}

// phasesFor returns the form of the phases that a measure needs.
func (j *job) phasesFor(m Measure) *phases {
	if m.countsLeads() {
		return j.full
	}
	return j.unit
}

func (j *job) estimate(ctx context.Context) (err error) {
	a := j.found
	estimates := map[Measure]*Estimate{}
	for _, measures := range [][]Measure{{PLV, CiPLV}, {j.Measure}} {
		if estimates[measures[0]] != nil {
			continue
		}
		values, err := j.phasesFor(measures[0]).measure(ctx, measures...)
		if err != nil {
			return err
		}
		for i, m := range measures {
			estimates[m] = &Estimate{Measure: m, Pairs: values[i], Mean: stat.Mean(values[i], nil)}
		}
	}
	a.PLV, a.CiPLV, a.Chosen = estimates[PLV], estimates[CiPLV], estimates[j.Measure]
	a.Order, err = j.unit.order(ctx)
	return err
}

// follow measures the course over windows, or over the time of a trial.
func (j *job) follow(ctx context.Context) (err error) {
	a := j.found
	length, hop, samplesApart, middle := j.Window, j.Window/2, j.Window/2, float64(j.Window-1)/2
	switch {
	case j.Trials > 0:
		length, hop, samplesApart, middle = j.Trials, j.Trials, 1, 0
	case j.Window == 0:
		return nil
	case j.Window > a.Samples:
		return refuse.Input("the window of %d samples is longer than the %d that are left after trimming", j.Window, a.Samples)
	}
	a.Course, err = j.phasesFor(j.Measure).windows(ctx, j.Measure, length, hop)
	for i := range a.Course {
		a.CourseAt = append(a.CourseAt, float64(a.Trim+i*samplesApart)+middle)
	}
	return err
}

func (j *job) decide(ctx context.Context) (err error) {
	a, slow := j.found, 0.0
	if j.Surrogates > 0 {
		mostStep := 1
		if j.filter != nil { // A difference of phases changes no faster than the band is wide.
			mostStep = int(j.rate / (4 * (a.Band.High - a.Band.Low)))
		} else if j.Trials == 0 {
			slow, err = slowShare(ctx, j.channels)
		}
		for _, e := range []*Estimate{a.PLV, a.Chosen} {
			if e.Test == nil && err == nil {
				e.Test, err = j.phasesFor(e.Measure).test(ctx, e.Measure, j.Surrogates, mostStep, j.Seed)
			}
		}
	}
	if err == nil {
		a.Verdict, a.Reason = judge(a.PLV, j.Trials > 0, slow)
	}
	return err
}
