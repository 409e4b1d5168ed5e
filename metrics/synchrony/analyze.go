package synchrony

import (
	"cmp"
	"context"
	"errors"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/refuse"
	"bionic/metrics"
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
	if err := cmp.Or(o.check(t), checkFinite(ctx, t.Channels)); err != nil {
		return nil, err
	}
	j := newJob(t, o)
	if err := j.run(ctx); err != nil {
		return nil, err
	}
	return j.found, j.discountEvents(ctx)
}

// job is one analysis under way.
type job struct {
	Options
	traces *metrics.Traces
	// rate is 1 where the traces have none.
	rate float64
	// channels are those that vary.
	channels [][]float64
	found    *Analysis
	extraction
}

func newJob(t *metrics.Traces, o Options) *job {
	j := &job{Options: o, traces: t, rate: cmp.Or(t.Rate, 1), found: new(Analysis)}
	j.length, j.keepOffset = t.Samples()/max(1, o.Trials), o.KeepOffset && o.Unfiltered
	return j
}

func (j *job) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{j.findChannels, j.findBand, j.findTrim, j.findPhases, j.estimate, j.follow, j.decide} {
		if err := step(ctx); errors.As(err, new(metrics.Undefined)) {
			j.found.Undefined, j.found.Verdict, j.found.Reason = err, Undetermined, err.Error()
			return nil
		} else if err != nil {
			return err
		}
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
		a.Verdict, a.Reason = j.judge(slow)
	}
	return err
}
