package izhikevich

import (
	"context"
	"fmt"

	"bionic/sdk"
)

// The random streams of a request.
const (
	wiringStream = iota
	neuronStream
	noiseStream
)

type synapse struct {
	to     int32
	weight float32
}

// wire returns each neuron's outgoing synapses.
//
// The published weights, uniform in (0, 0.5) and (−1, 0), are for 1,000 synapses
// a neuron. They are scaled to keep the mean input, but by at most 10, beyond
// which a few spikes would decide a neuron's fate.
func wire(ctx context.Context, req *sdk.Request) ([][]synapse, error) {
	size, wiring := req.Params.Int("neurons"), req.Params.Text("wiring")
	degree := min(req.Params.Int("degree"), size-1)
	if wiring == "dense" {
		degree = size - 1
	}
	work := fmt.Sprintf("a network of %d neurons (neurons=) with %d synapses each", size, degree)
	if err := req.Reserve(work, float64(size)*float64(8*degree+116)); err != nil {
		return nil, err
	}
	rng := req.Rand(wiringStream)
	// Neurons are dealt to the modules in turn, so that each has both kinds.
	modules := max(1, size/(2*degree))
	candidate := func(from, try int) int {
		switch {
		case wiring == "dense":
			return try
		case wiring == "modular" && rng.Float64() < 0.9:
			return from%modules + modules*rng.IntN((size-from%modules+modules-1)/modules)
		}
		return rng.IntN(size)
	}

	scale, excitatory := req.Params.Float("gain")*min(1000/float64(degree+1), 10), populations(req)[0].Size
	synapses, takenBy := make([][]synapse, size), make([]int, size)
	for from := 0; from < size && ctx.Err() == nil; from++ {
		strongest := 0.5 * scale
		if from >= excitatory {
			strongest = -scale
		}
		outgoing := make([]synapse, 0, degree)
		for try := 0; len(outgoing) < degree; try++ {
			if to := candidate(from, try); to != from && takenBy[to] != from+1 {
				takenBy[to] = from + 1
				outgoing = append(outgoing, synapse{int32(to), float32(strongest * rng.Float64())})
			}
		}
		synapses[from] = outgoing
	}
	return synapses, ctx.Err()
}
