// Package kiii is Freeman's KIII model of the olfactory system: neural masses
// in the layers of the bulb and cortex, with delayed feedback, Hebbian learning
// and habituation. docs/models/kiii.md gives the equations and says which
// weights are published, and which were tuned to make it chaotic at rest.
package kiii

import (
	"cmp"
	"context"
	"math"
	"sync"

	"bionic/sdk"
)

const (
	usualSamples = 5000
	// The random streams of a request.
	startStream, noiseStream = 0, 1
)

// Model is the plugin.
type Model struct{}

// Describe implements [sdk.Model].
func (Model) Describe() sdk.Description {
	return sdk.Description{
		Name: "kiii", Version: "1",
		Summary: "Freeman's olfactory model: coupled neural masses with delayed feedback",
		Params: []sdk.Param{
			{Name: "channels", Default: 20, Min: 3, Max: 100_000, Help: "parallel channels, each of 6 neural masses"},
			{Name: "wiring", Default: "standard", Choices: []string{"standard", "paper"},
				Help: "standard joins all channels and is tuned for chaos at rest; paper joins neighbours and is inferred from Table 3"},
			{Name: "learn", Default: true, Quick: false, Help: "learn the training images before recording"},
			{Name: "settle", Default: restSamples, Max: math.Inf(1), Help: "ms at rest before the first sample"},
			{Name: "noise", Default: 0.025, Max: 10, Help: "noise on the receptors and on E1 during a recording"},
			{Name: "jitter", Default: 0.01, Max: 1, Help: "largest seeded offset of each M1's starting value"},
		},
		Structure: "Layers after the anatomy of the olfactory system: receptors, bulb, anterior nucleus and piriform cortex, " +
			"with links within each layer",
		Transmission: "Forward, lateral and delayed feedback paths; each neural mass is a second-order differential equation " +
			"with an asymmetric sigmoid derived from Hodgkin-Huxley",
		Learning: "Hebbian reinforcement and habituation of the links between mitral cells",
		UsesData: true, Learns: true, Plasticity: sdk.PlasticWeights,
	}
}

func learns(req *sdk.Request) bool { return req.Params.Bool("learn") && !req.Untrained }

func wire(params sdk.Params) *network {
	return newNetwork(params.Int("channels"), params.Text("wiring") == "paper")
}

// Graph implements [sdk.Model].
func (Model) Graph(_ context.Context, req *sdk.Request, graph *sdk.Graph) error {
	return wire(req.Params).draw(req, graph)
}

// Run implements [sdk.Runner]. It learns, tests if asked to, and then records.
func (Model) Run(ctx context.Context, req *sdk.Request, rec *sdk.Recorder) error {
	e, err := newExperiment(req)
	if err != nil {
		return err
	}
	neurons, err := req.Select(e.naive.recordable(), "M1:1-32")
	if err != nil {
		return err
	}
	samples := cmp.Or(req.Samples, usualSamples)
	for _, stimulus := range e.schedule {
		if stimulus.From >= samples {
			return sdk.Invalidf("a stimulus starts at sample %d of %d; ask for more samples", stimulus.From+1, samples)
		}
	}
	if err := e.train(ctx, req, rec.Progress); err != nil {
		return err
	}
	if req.Test {
		if err := e.test(ctx, rec, req.Data); err != nil {
			return err
		}
	}
	if graph := rec.TrainedGraph(); graph != nil && learns(req) {
		if err := e.network.draw(req, graph); err != nil {
			return err
		}
	}
	return e.record(ctx, req, rec, neurons, samples)
}

// System implements [sdk.Advancer]. A step is one sample, and there is no noise.
func (Model) System(ctx context.Context, req *sdk.Request) (*sdk.System, error) {
	e, err := newExperiment(req)
	if err != nil {
		return nil, err
	}
	if err := e.train(ctx, req, req.Progress); err != nil {
		return nil, err
	}
	settled, err := e.network.rested(ctx, e.start, req.Params.Int("settle"))
	if err != nil {
		return nil, err
	}
	simulators := sync.Pool{New: func() any { return newSimulator(e.network) }}
	return &sdk.System{
		State: settled, Clock: sdk.Seconds, Rate: sampleRate, Steps: 20 * sampleRate, Interval: 50, Concurrent: true,
		Advance: func(ctx context.Context, state []float64, from, steps int) (err error) {
			s, stimulus := simulators.Get().(*simulator), make([]float64, e.network.channels)
			defer simulators.Put(s)
			s.restore(state)
			for sample := from; sample < from+steps && err == nil; sample++ {
				e.schedule.at(sample, stimulus)
				s.stimulate(stimulus)
				err = s.run(ctx, 1)
			}
			s.save(state)
			return err
		},
	}, nil
}
