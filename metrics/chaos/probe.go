package chaos

import (
	"context"
	"slices"

	"bionic/internal/parallel"
	"bionic/metrics/chaos/neighbours"
)

// probe is a state and its neighbours, nearest first.
type probe struct {
	state int
	near  []neighbours.Match
}

// probes finds the neighbours of at most most evenly spaced states that can be
// followed for ahead samples. It leaves out states with no neighbour, and is
// undefined if that is all of them.
func (s Series) probes(ctx context.Context, e Embedding, ahead, most int, q neighbours.Query) ([]probe, error) {
	index, count, err := s.index(ctx, e, ahead)
	if err != nil {
		return nil, err
	}
	const batch = 256
	q.Theiler = e.Theiler
	probes := make([]probe, min(most, count))
	err = parallel.For(ctx, (len(probes)+batch-1)/batch, func(b int) error {
		searcher, matches := index.Searcher(q), make([]neighbours.Match, 0, batch*q.Count)
		for p := b * batch; p < min((b+1)*batch, len(probes)) && ctx.Err() == nil; p++ {
			state, from := p*count/len(probes), len(matches)
			matches = append(matches, searcher.Nearest(state)...)
			probes[p] = probe{state, matches[from:]}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	if probes = slices.DeleteFunc(probes, func(p probe) bool { return len(p.near) == 0 }); len(probes) == 0 {
		return nil, errNoNeighbours
	}
	return probes, nil
}
