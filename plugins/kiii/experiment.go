package kiii

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"bionic/sdk"
)

// experiment is what one request makes of the model.
type experiment struct {
	// naive is the network before learning, and network the one to run.
	naive, network *network
	start          []float64
	schedule       schedule
	// patterns is set only if there is learning or testing to do.
	patterns [][]float64
}

func newExperiment(req *sdk.Request) (*experiment, error) {
	n := wire(req.Params)
	// All zeros is a fixed point, so the M1 nodes start on a ramp.
	start, rng := make([]float64, 2*n.nodes()), req.Rand(startStream)
	for i := range n.channels {
		n.of(cM1, start)[i] = 0.1*float64(i+1)/float64(n.channels) + req.Params.Float("jitter")*(2*rng.Float64()-1)
	}
	schedule, err := newSchedule(req.Stimuli, n.channels)
	return &experiment{naive: n, network: n, start: start, schedule: schedule}, err
}

func (e *experiment) train(ctx context.Context, req *sdk.Request, report progress) (err error) {
	learn := learns(req)
	if learn || req.Test {
		e.patterns, err = patterns(ctx, req, e.naive.channels)
	}
	if learn && err == nil {
		err = e.learn(ctx, req.Params.Text("wiring"), e.patterns[:req.Data.Train.Len()], report)
	}
	return err
}

// lastLearned spares learning again, where a command asks for several runs of one network.
var lastLearned atomic.Pointer[lesson]

// lesson is a network that has learned, with all that decided it.
type lesson struct {
	wiring   string
	start    []float64
	patterns [][]float64
	network  *network
}

func (e *experiment) learn(ctx context.Context, wiring string, patterns [][]float64, report progress) (err error) {
	last := lastLearned.Load()
	if last != nil && last.wiring == wiring && slices.Equal(last.start, e.start) && slices.EqualFunc(last.patterns, patterns, slices.Equal) {
		e.network = last.network
	} else if e.network, err = e.naive.learn(ctx, e.start, patterns, report); err == nil {
		lastLearned.Store(&lesson{wiring, e.start, patterns, e.network})
	}
	return err
}

// recordable returns a layer for each cell.
func (n *network) recordable() []sdk.Layer {
	layers := make([]sdk.Layer, cells)
	for c := range cells {
		layers[c] = sdk.Layer{Name: cellNames[c], Size: n.size(c)}
	}
	return layers
}

// record settles the network and then samples it. Noise enters at the two sites
// of Freeman et al. (1997); without it the resting channels become identical.
func (e *experiment) record(ctx context.Context, req *sdk.Request, rec *sdk.Recorder, neurons []sdk.Neuron, samples int) error {
	s := newSimulator(e.network)
	s.restore(e.start)
	noise, rng, settle := req.Params.Float("noise"), req.Rand(noiseStream), req.Params.Int("settle")
	stimulus, values := make([]float64, s.channels), make([]float64, len(neurons))
	rec.Begin(neurons, sdk.Seconds, sampleRate)
	for sample := -settle; sample < samples; sample++ {
		e.schedule.at(sample, stimulus)
		for i := range stimulus {
			stimulus[i] += noise * math.Abs(rng.NormFloat64())
		}
		s.stimulate(stimulus)
		s.outside[s.first(cE1)] = noise * rng.NormFloat64()
		if err := s.run(ctx, 1); err != nil {
			return err
		}
		rec.Progress("simulating", settle+sample+1, settle+samples)
		if sample < 0 {
			continue
		}
		for i, neuron := range neurons {
			values[i] = s.state[s.first(cell(neuron.Layer))+neuron.Index]
		}
		if err := rec.Sample(values); err != nil {
			return err
		}
	}
	return nil
}
