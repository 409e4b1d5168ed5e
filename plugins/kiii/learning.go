package kiii

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/numerics"
)

const (
	// A pattern is applied to a network that has rested for restSamples, and its
	// response is read over readSamples once onsetSamples have passed.
	restSamples, onsetSamples, readSamples = 1000, 200, 200

	// A channel is active if its response is this many times the mean.
	activeRatio = 1.01
	// Each pattern multiplies a weight by hebbian if both its ends are active, and else by habituation.
	hebbian, habituation = 1.02, 0.9995
	// growthCap bounds a weight, as a multiple of its first value.
	growthCap = 2
)

// lateral holds the weights between the M1 nodes, which are all that learn.
type lateral struct {
	channels int
	// weights has a padded row for each source. Where there is no edge it is 0.
	weights []float64
	cap     float64
}

func (l *lateral) at(from, to int) *float64 {
	return &l.weights[from*numerics.PadMasses(l.channels)+to]
}

// pairs yields the two channels of each edge.
func (l *lateral) pairs(yield func(from, to int) bool) {
	for from := range l.channels {
		for to := range l.channels {
			if *l.at(from, to) != 0 && !yield(from, to) {
				return
			}
		}
	}
}

// plastic returns the same network with its lateral M1 weights free to differ.
func (n *network) plastic() *network {
	side, m1 := numerics.PadMasses(n.channels), n.first(cM1)
	l := &lateral{channels: n.channels, weights: make([]float64, side*side)}
	isLateral := func(e edge) bool { return min(e.from, e.to) >= m1 && max(e.from, e.to) < m1+n.channels }
	for e := range n.edges {
		if isLateral(e) {
			*l.at(e.from-m1, e.to-m1), l.cap = e.weight, growthCap*e.weight
		}
	}
	return &network{
		channels: n.channels, within: n.within, learned: l,
		pooled: slices.DeleteFunc(slices.Clone(n.pooled), func(l link) bool { return l.from == cM1 && l.to == cM1 }),
		single: slices.DeleteFunc(slices.Clone(n.single), isLateral),
	}
}

// adapt applies the Hebbian rule and habituation for one response, and then
// rescales the weights into each node to their first total. That leaves the
// resting dynamics as they were; without it accuracy collapses.
func (l *lateral) adapt(response []float64) {
	threshold := activeRatio * stat.Mean(response, nil)
	totals := make([]float64, l.channels)
	for from, to := range l.pairs {
		factor := habituation
		if response[from] > threshold && response[to] > threshold {
			factor = hebbian
		}
		weight := l.at(from, to)
		*weight = min(*weight*factor, l.cap)
		totals[to] += *weight
	}
	for from, to := range l.pairs {
		*l.at(from, to) *= totalM1 / totals[to]
	}
}

// rested returns the state after so many samples from start, with no input.
func (n *network) rested(ctx context.Context, start []float64, samples int) ([]float64, error) {
	s := newSimulator(n)
	s.restore(start)
	err := s.run(ctx, samples)
	return s.save(nil), err
}

// respond applies a stimulus from the state rest, and returns the standard deviation of each M1.
func (s *simulator) respond(ctx context.Context, rest, stimulus []float64) ([]float64, error) {
	s.restore(rest)
	s.stimulate(stimulus)
	err := s.run(ctx, onsetSamples)
	// Welford's update: a silenced channel's spread is tiny beside its mean.
	means, response := make([]float64, s.channels), make([]float64, s.channels)
	for count := 1.0; count <= readSamples && err == nil; count++ {
		err = s.run(ctx, 1)
		for i, x := range s.of(cM1, s.state) {
			change := x - means[i]
			means[i] += change / count
			response[i] += change * (x - means[i])
		}
	}
	for i, squares := range response {
		response[i] = math.Sqrt(squares / readSamples)
	}
	return response, err
}

// learn returns the network after one pass over the patterns, in order.
func (n *network) learn(ctx context.Context, start []float64, patterns [][]float64, report progress) (*network, error) {
	rest, err := n.rested(ctx, start, restSamples)
	if err != nil {
		return nil, err
	}
	s := newSimulator(n.plastic())
	for i, pattern := range patterns {
		response, err := s.respond(ctx, rest, pattern)
		if err != nil {
			return nil, err
		}
		s.learned.adapt(response)
		report("learning", i+1, len(patterns))
	}
	return s.network, nil
}

// progress is told how far a stage has come. Its calls do not overlap.
type progress func(stage string, done, total int)
