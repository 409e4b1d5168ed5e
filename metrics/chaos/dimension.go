package chaos

import (
	"context"
	"math"
	"slices"

	"bionic/metrics"
	"bionic/metrics/chaos/neighbours"
)

const (
	// MaxDim is the largest dimension that the searches for one try.
	MaxDim = 8
	// dimensionProbes states give a share near 1% to about a fifth of itself.
	dimensionProbes = 2000
)

// FalseNeighbours returns the share of nearest neighbours in the embedding that
// one more coordinate pulls apart (Kennel, Brown and Abarbanel 1992, Phys. Rev.
// A 45, 3403). A neighbour at distance d whose next coordinate differs by e is
// false if e/d > 15 or √(d² + e²) > 2. It looks at up to 2,000 evenly spaced states.
func (s Series) FalseNeighbours(ctx context.Context, e Embedding) (float64, error) {
	return s.falseNeighbours(ctx, e, dimensionProbes)
}

func (s Series) falseNeighbours(ctx context.Context, e Embedding, states int) (float64, error) {
	probes, err := s.probes(ctx, e, e.Delay, states, neighbours.Query{Count: 1})
	if err != nil {
		return 0, err
	}
	count := 0
	for _, p := range probes {
		if d, next := p.near[0].Distance, s.nextGap(e, p); next > 15*d || math.Hypot(d, next) > 2 {
			count++
		}
	}
	return float64(count) / float64(len(probes)), nil
}

// nextGap is how far a state is from its nearest neighbour in the next coordinate.
func (s Series) nextGap(e Embedding, p probe) float64 {
	return math.Abs(s.x[p.state+e.Dim*e.Delay] - s.x[p.near[0].Index+e.Dim*e.Delay])
}

// DimByFalseNeighbours returns the first dimension from 2 to [MaxDim] that has
// under 1% [Series.FalseNeighbours]. It is undefined if none has, as for noise.
func (s Series) DimByFalseNeighbours(ctx context.Context, delay, theiler int) (int, error) {
	least := 1.0
	for dim := 2; dim <= MaxDim; dim++ {
		// A search in noise is slow, and a tenth of the states show a share that is far over 1%.
		e := Embedding{dim, delay, theiler}
		share, err := s.falseNeighbours(ctx, e, dimensionProbes/10)
		if err == nil && share < 0.06 {
			share, err = s.FalseNeighbours(ctx, e)
		}
		if err != nil {
			return 0, err
		}
		if share < 0.01 {
			return dim, nil
		}
		least = min(least, share)
	}
	return 0, metrics.Undefinedf("no embedding was found: %.0f%% of neighbours are false in the best dimension up to %d", 100*least, MaxDim)
}

// Cao holds the two ratios of Cao 1997 (Physica D 110, 43) for the dimensions
// from 1 to [MaxDim]+1; E1[0] is that of dimension 1.
type Cao struct {
	// E1 stops growing at the embedding dimension.
	E1 []float64
	// E2 stays near 1 in every dimension only for noise.
	E2 []float64
}

// Cao returns E1(m) = E(m+1)/E(m) and E2(m) = E*(m+1)/E*(m). E is the mean of
// max(d, e)/d and E* the mean of e, where d is the distance to the nearest
// neighbour in the maximum norm, and e the difference in the next coordinate.
func (s Series) Cao(ctx context.Context, delay, theiler int) (Cao, error) {
	var c Cao
	var lastGrowth, lastGap float64
	for dim := 1; dim <= MaxDim+2; dim++ {
		e := Embedding{dim, delay, theiler}
		probes, err := s.probes(ctx, e, delay, 5*dimensionProbes, neighbours.Query{Count: 1, Maximum: true})
		if err != nil {
			return Cao{}, err
		}
		var growth, gap float64
		for _, p := range probes {
			next := s.nextGap(e, p)
			growth += max(1, next/p.near[0].Distance) / float64(len(probes))
			gap += max(next, neighbours.Floor) / float64(len(probes))
		}
		if dim > 1 {
			c.E1, c.E2 = append(c.E1, growth/lastGrowth), append(c.E2, gap/lastGap)
		}
		lastGrowth, lastGap = growth, gap
	}
	return c, nil
}

// Dim returns the first dimension with E1 ≥ 0.9 there and in the next. It is
// undefined if there is none, or if E2 stays within 0.1 of 1.
func (c Cao) Dim() (int, error) {
	if !slices.ContainsFunc(c.E2, func(e2 float64) bool { return math.Abs(e2-1) > 0.1 }) {
		return 0, metrics.Undefined("no embedding was found: Cao's E2 stays near 1, as for noise")
	}
	for dim := 1; dim < len(c.E1); dim++ {
		if min(c.E1[dim-1], c.E1[dim]) >= 0.9 {
			return dim, nil
		}
	}
	return 0, metrics.Undefinedf("no embedding was found: Cao's E1 still grows at dimension %d", MaxDim)
}
