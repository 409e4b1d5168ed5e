package kiii

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/numerics"
)

// Time is in ms. Each node obeys x' = v, v' = ab·(u − x) − (a+b)·v, where u is the
// weighted sum of its sources' outputs and any input from outside.
const (
	rateA, rateB = 0.22, 0.72
	// The ceilings of the sigmoid: in R and P, and elsewhere.
	ceilingPG, ceiling = 1.824, 5
	// A stimulus enters R and M1 with these gains.
	gainR, gainM1 = 1, 1.5

	step           = 0.5
	stepsPerSample = 2
	sampleRate     = 1000
)

// delays holds the two time constants of each of D1 to D4, which are 1/a and 1/b.
var delays = [4][2]float64{{20, 10}, {26, 15}, {25, 12}, {39, 24}}

// simulator integrates one network. Its vectors are padded with nodes that stay at 0.
type simulator struct {
	*network
	// state, trial and sum hold every x, then every v.
	state, trial, sum []float64
	rates, ceilings   []float64
	// outside is the input from outside, and input all of it.
	outside, input, output []float64
	lateralInput           []float64
}

func newSimulator(n *network) *simulator {
	size := numerics.PadMasses(n.nodes())
	vector := func(halves int) []float64 { return make([]float64, halves*size) }
	s := &simulator{
		network: n, state: vector(2), trial: vector(2), sum: vector(2), rates: vector(2),
		ceilings: vector(1), outside: vector(1), input: vector(1), output: vector(1),
		lateralInput: make([]float64, numerics.PadMasses(n.channels)),
	}
	for i := range size {
		a, b := rateA, rateB
		if d := i - n.first(cD1); 0 <= d && d < len(delays) {
			a, b = 1/delays[d][0], 1/delays[d][1]
		}
		s.rates[i], s.rates[size+i], s.ceilings[i] = a*b, a+b, ceiling
		if i < n.first(cM1) {
			s.ceilings[i] = ceilingPG
		}
	}
	return s
}

// save writes every x and then every v to state, without the padding.
func (s *simulator) save(state []float64) []float64 {
	return append(append(state[:0], s.state[:s.nodes()]...), s.state[len(s.input):][:s.nodes()]...)
}

func (s *simulator) restore(state []float64) {
	copy(s.state, state[:s.nodes()])
	copy(s.state[len(s.input):], state[s.nodes():])
}

// stimulate holds a value on each channel until the next call.
func (s *simulator) stimulate(stimulus []float64) {
	floats.ScaleTo(s.of(cR, s.outside), gainR, stimulus)
	floats.ScaleTo(s.of(cM1, s.outside), gainM1, stimulus)
}

// run moves on by so many samples.
func (s *simulator) run(ctx context.Context, samples int) error {
	for range samples {
		if err := ctx.Err(); err != nil {
			return err
		}
		for range stepsPerSample {
			s.step()
		}
	}
	return nil
}

// step is one step of the classical Runge-Kutta method.
func (s *simulator) step() {
	copy(s.trial, s.state)
	copy(s.sum, s.state)
	for _, stage := range [...]struct{ ahead, share float64 }{
		{step / 2, step / 6}, {step / 2, step / 3}, {step, step / 3}, {0, step / 6},
	} {
		s.gather(s.trial)
		numerics.LagStage(s.trial, s.sum, s.state, s.rates, s.input, stage.ahead, stage.share)
	}
	s.state, s.sum = s.sum, s.state
}

// gather sets every node's input, given every node's x.
func (s *simulator) gather(x []float64) {
	input, output := s.input, s.output
	numerics.Freeman(output, x, s.ceilings)
	copy(output[s.first(cD1):s.nodes()], x[s.first(cD1):]) // A delay unit is linear.
	copy(input, s.outside)
	for _, l := range s.within {
		floats.AddScaled(s.of(l.to, input), l.weight, s.of(l.from, output))
	}
	for _, l := range s.pooled {
		from, to := s.of(l.from, output), s.of(l.to, input)
		floats.AddConst(l.weight*floats.Sum(from), to)
		if l.from == l.to {
			floats.AddScaled(to, -l.weight, from)
		}
	}
	for _, e := range s.single {
		input[e.to] += e.weight * output[e.from]
	}
	if s.learned != nil {
		// The outputs that follow M1's meet only the matrix's padding, which is 0.
		numerics.SumRows(s.lateralInput, s.learned.weights, output[s.first(cM1):])
		floats.Add(s.of(cM1, input), s.lateralInput[:s.channels])
	}
}
