package izhikevich

import (
	"context"
	"math/rand/v2"

	"bionic/sdk"
)

const (
	// Potentials are in mV. The floor, near potassium's reversal potential, keeps
	// Euler's method stable under strong inhibition, which would otherwise cause a spike.
	peak, floor, initial = 30, -90, -65
	// testCurrent is the stimulus where a request gives no value.
	testCurrent = 5
)

// neuron obeys v' = 0.04v² + 5v + 140 − u + I and u' = a(bv − u), with time in
// ms. When v reaches the peak, it is set to c, and d is added to u.
type neuron struct {
	a, b, c, d float64
	// noise is the standard deviation of the thalamic input.
	noise float64
	v, u  float64
}

// newNeuron draws from regular spiking to chattering if excitatory, and from
// low-threshold to fast spiking if not, as r runs from 0 to 1.
func newNeuron(excitatory bool, r float64) neuron {
	n := neuron{a: 0.02 + 0.08*r, b: 0.25 - 0.05*r, c: -65, d: 2, noise: 2}
	if excitatory {
		n = neuron{a: 0.02, b: 0.2, c: -65 + 15*r*r, d: 8 - 6*r*r, noise: 5}
	}
	n.v, n.u = initial, n.b*initial
	return n
}

// step moves on 1 ms, in two halves for v. A spike leaves v at the peak until the next step.
func (n *neuron) step(current float64) {
	v, u := n.v, n.u
	if v == peak {
		v, u = n.c, u+n.d
	}
	for range 2 {
		// These branches are seldom taken, and cost far less than min and max.
		if v += 0.5 * ((0.04*v+5)*v + 140 - u + current); v < floor {
			v = floor
		} else if v >= peak {
			v = peak
			break
		}
	}
	n.v, n.u = v, u+n.a*(n.b*v-u)
}

type network struct {
	neurons  []neuron
	synapses [][]synapse
	stimuli  []sdk.Stimulus
	currents []float64
	// noise has unit normal draws for the steps to come, and more brings the next.
	noise []float64
	more  <-chan []float64
}

func newNetwork(ctx context.Context, req *sdk.Request) (*network, error) {
	size, excitatory := req.Params.Int("neurons"), populations(req)[0].Size
	for _, stimulus := range req.Stimuli {
		if len(stimulus.Values) > excitatory {
			return nil, sdk.Invalidf("a stimulus has %d values, and there are %d excitatory neurons", len(stimulus.Values), excitatory)
		}
	}
	synapses, err := wire(ctx, req)
	if err != nil {
		return nil, err
	}
	n := &network{make([]neuron, size), synapses, req.Stimuli, make([]float64, size), nil, drawAhead(ctx, req.Rand(noiseStream), size)}
	rng := req.Rand(neuronStream)
	for i := range n.neurons {
		n.neurons[i] = newNeuron(i < excitatory, rng.Float64())
		n.neurons[i].noise *= req.Params.Float("noise")
	}
	return n, nil
}

// drawAhead draws the noise of some whole steps at a time, on another core, until ctx ends.
func drawAhead(ctx context.Context, rng *rand.Rand, neurons int) <-chan []float64 {
	blocks := make(chan []float64)
	go func() {
		defer close(blocks)
		length := neurons * (1 + 50_000/neurons)
		for block, inUse := make([]float64, length), make([]float64, length); ; block, inUse = inUse, block {
			for i := range block {
				block[i] = rng.NormFloat64()
			}
			select {
			case blocks <- block:
			case <-ctx.Done():
				return
			}
		}
	}()
	return blocks
}

// step takes step t, and returns how many neurons spiked.
func (n *network) step(t int) (spikes int) {
	n.stimulate(t)
	if len(n.noise) == 0 {
		if n.noise = <-n.more; n.noise == nil {
			return 0
		}
	}
	neurons, noise := n.neurons[:len(n.currents)], n.noise[:len(n.currents)]
	for i, current := range n.currents {
		neurons[i].step(current + neurons[i].noise*noise[i])
	}
	n.noise = n.noise[len(neurons):]
	clear(n.currents)
	for i := range n.neurons {
		if n.neurons[i].v == peak {
			spikes++
			for _, s := range n.synapses[i] {
				n.currents[s.to] += float64(s.weight)
			}
		}
	}
	return spikes
}

// stimulate adds a stimulus's values to the currents of the first neurons. With
// no values, the first tenth of the network gets the test current.
func (n *network) stimulate(t int) {
	for _, stimulus := range n.stimuli {
		if t < stimulus.From || t >= stimulus.To {
			continue
		}
		for i, value := range stimulus.Values {
			n.currents[i] += value
		}
		for i := 0; len(stimulus.Values) == 0 && 10*i < len(n.currents); i++ {
			n.currents[i] += testCurrent
		}
	}
}
