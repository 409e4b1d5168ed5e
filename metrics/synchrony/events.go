package synchrony

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/progress"
	"bionic/metrics"
)

// An event is a run of changes, from one sample to the next, that pass
// eventEdge times the channels' usual change and somewhere reach eventPeak times it.
const eventEdge, eventPeak = 2, 6

// discountEvents overturns a verdict of synchrony that rests on a few steps or
// spikes. A filter rings alike in every channel that has one, which looks like
// locking; but fewer events than [leastCycles] are no rhythm.
func (j *job) discountEvents(ctx context.Context) error {
	a := j.found
	if a.Verdict != Synchronous || j.Trials > 0 {
		return nil
	}
	events := findEvents(j.channels)
	if len(events) == 0 || len(events) >= leastCycles {
		return nil
	}
	levelled := &metrics.Traces{Clock: j.traces.Clock, Rate: j.traces.Rate, Unit: j.traces.Unit}
	for _, x := range j.channels {
		levelled.Channels = append(levelled.Channels, level(x, events))
	}
	o := j.Options
	o.Measure, o.Window = PLV, 0
	again := newJob(levelled, o)
	err := again.run(progress.Hide(ctx))
	if err == nil && again.found.Verdict != Synchronous {
		a.Verdict, a.Aligned = again.found.Verdict, false
		a.Reason = fmt.Sprintf("the mean PLV of %.3f comes from steps or spikes that the channels share (%d, the first at sample %d); without them, %s",
			a.PLV.Mean, len(events), events[0].from+1, again.found.Reason)
	}
	return err
}

// event is the samples [from, to), each of which jumps from the one before.
type event struct{ from, to int }

func findEvents(channels [][]float64) (events []event) {
	// jumps is the mean over channels of each change, in units of the channel's mean change.
	jumps := make([]float64, len(channels[0]))
	for _, x := range channels {
		total := 0.0
		for t := 1; t < len(x); t++ {
			total += math.Abs(x[t] - x[t-1])
		}
		weight := float64(len(x)-1) / float64(len(channels)) / total
		for t := 1; t < len(x); t++ {
			jumps[t] += weight * math.Abs(x[t]-x[t-1])
		}
	}
	for t := 1; t < len(jumps); t++ {
		from, peak := t, 0.0
		for ; t < len(jumps) && jumps[t] > eventEdge; t++ {
			peak = max(peak, jumps[t])
		}
		if peak >= eventPeak {
			events = append(events, event{from, t})
		}
	}
	return events
}

// level returns a copy of x that does not change during the events.
func level(x []float64, events []event) []float64 {
	changes := make([]float64, len(x))
	for t := 1; t < len(x); t++ {
		changes[t] = x[t] - x[t-1]
	}
	for _, e := range events {
		clear(changes[e.from:e.to])
	}
	return floats.CumSum(changes, changes)
}
