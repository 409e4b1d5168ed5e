// Package reservoir is an echo-state network (Jaeger 2001) with no readout:
//
//	x(t+1) = tanh(W·x(t) + w·u(t)),
//
// where W has spectral radius gain. It needs nothing of bionic but the public SDK.
package reservoir

import (
	"cmp"
	"context"
	"math"

	"bionic/sdk"
)

const (
	layer        = "reservoir"
	usualSamples = 4000
)

// Model is the plugin.
type Model struct{}

// Describe implements [sdk.Model].
func (Model) Describe() sdk.Description {
	return sdk.Description{
		Name: "reservoir", Version: "1",
		Summary: "an echo-state network, whose gain takes it from order to chaos",
		Params: []sdk.Param{
			{Name: "neurons", Default: 500, Min: 2, Max: 200_000, Help: "size of the reservoir"},
			{Name: "degree", Default: 20, Min: 1, Max: math.Inf(1), Help: "links into each neuron; at most neurons-1 are made"},
			{Name: "gain", Default: 1.5, Min: 0.01, Max: 100, Help: "spectral radius of the weights"},
			{Name: "wiring", Default: "random", Choices: []string{"random", "small-world", "ring"},
				Help: "where links come from: anywhere, 90% from the nearest neurons on a ring, or all from those"},
			{Name: "input", Default: false, Help: "drive the reservoir with white noise"},
			{Name: "dt", Default: 0.0, Max: 1e6, Help: "seconds in a step; 0 leaves time in steps"},
		},
		Structure:    "One sparse recurrent layer",
		Transmission: "Feedback in discrete time; each neuron is the tanh of a weighted sum",
		Learning:     "None: the weights are random and fixed",
		Plasticity:   sdk.NotPlastic, Rests: true,
	}
}

func clockOf(req *sdk.Request) (clock sdk.Clock, rate float64) {
	if dt := req.Params.Float("dt"); dt > 0 {
		return sdk.Seconds, 1 / dt
	}
	return sdk.Steps, 0
}

// Graph implements [sdk.Model]. Its weights are exactly those of W.
func (Model) Graph(ctx context.Context, req *sdk.Request, graph *sdk.Graph) error {
	n, err := newNetwork(ctx, req)
	if err != nil {
		return err
	}
	graph.NodeKind("neuron")
	graph.AddLayer(layer, len(n.start))
	for k, from := range n.sources {
		graph.Connect(int(from), k/n.degree, n.weights[k])
	}
	return graph.Err()
}

// Run implements [sdk.Runner].
func (Model) Run(ctx context.Context, req *sdk.Request, rec *sdk.Recorder) error {
	neurons, err := req.Select([]sdk.Layer{{Name: layer, Size: req.Params.Int("neurons")}}, layer+":1-32")
	if err != nil {
		return err
	}
	n, err := newNetwork(ctx, req)
	if err != nil {
		return err
	}
	clock, rate := clockOf(req)
	rec.Begin(neurons, clock, rate)
	state, values, samples := n.start, make([]float64, len(neurons)), cmp.Or(req.Samples, usualSamples)
	step := n.step
	if req.AtRest {
		state, step = n.rest(ctx, samples)
	} else if req.Params.Bool("input") {
		rec.Driven()
	}
	for t := range samples {
		step(state, t)
		for i, neuron := range neurons {
			values[i] = state[neuron.Index]
		}
		if err := rec.Sample(values); err != nil {
			return err
		}
		rec.Progress("simulating", t+1, samples)
	}
	return nil
}

// System implements [sdk.Advancer].
func (Model) System(ctx context.Context, req *sdk.Request) (*sdk.System, error) {
	n, err := newNetwork(ctx, req)
	if err != nil {
		return nil, err
	}
	clock, rate := clockOf(req)
	return &sdk.System{
		State: n.start, Clock: clock, Rate: rate, Steps: 10_000, Interval: 10, Concurrent: true,
		Advance: func(ctx context.Context, state []float64, from, steps int) error {
			own := *n
			own.sums = make([]float64, len(state))
			for t := from; t < from+steps && ctx.Err() == nil; t++ {
				own.step(state, t)
			}
			return ctx.Err()
		},
	}, nil
}
