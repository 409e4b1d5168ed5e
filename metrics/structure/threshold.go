package structure

import (
	"math"
	"slices"

	"bionic/internal/refuse"
	"bionic/metrics"
)

// Threshold returns g with only its edges of strength least or more.
//
// The strength of a pair of nodes is the sum of the magnitudes of the weights
// between them, each direction apart if g is directed. Edges that are kept keep
// their signed weights. Loops and zero weights always go, and nodes never do.
// The result shares g's labels and layers.
func Threshold(g *metrics.Graph, least float64) (*metrics.Graph, error) {
	if !(least >= 0) {
		return nil, refuse.Input("the threshold is %v; allowed: 0 or more", least)
	}
	return prune(g, func([]metrics.Edge) float64 { return least })
}

// ToDensity is [Threshold] at the strength that joins the given share of all
// pairs of nodes, or every pair that g joins if those are fewer. Pairs that tie
// with the weakest one kept are kept too, so the result does not depend on the
// order of nodes or edges, and may be denser than was asked.
func ToDensity(g *metrics.Graph, density float64) (*metrics.Graph, error) {
	pairs := float64(g.Nodes) * float64(g.Nodes-1) / float64(Form{Directed: g.Directed}.entries())
	return pruneToShare(g, "density", density, func(int) float64 { return pairs })
}

// KeepStrongest is [ToDensity] with a share of the pairs that g joins, which
// suits a layered net, where most pairs could never be joined.
func KeepStrongest(g *metrics.Graph, share float64) (*metrics.Graph, error) {
	return pruneToShare(g, "share to keep", share, func(joined int) float64 { return float64(joined) })
}

func pruneToShare(g *metrics.Graph, name string, share float64, of func(joined int) float64) (*metrics.Graph, error) {
	if !(0 <= share && share <= 1) {
		return nil, refuse.Input("the %s is %v; allowed: 0 to 1", name, share)
	}
	return prune(g, func(pairs []metrics.Edge) float64 {
		keep := min(len(pairs), int(math.Round(share*of(len(pairs)))))
		if keep == 0 {
			return math.Inf(1)
		}
		strengths := make([]float64, len(pairs))
		for i, e := range pairs {
			strengths[i] = e.Weight
		}
		slices.Sort(strengths)
		return strengths[len(pairs)-keep]
	})
}

// prune asks cut for the least strength to keep, given the merged pairs.
func prune(g *metrics.Graph, cut func(pairs []metrics.Edge) float64) (*metrics.Graph, error) {
	form := Form{Directed: g.Directed, Weighted: true}
	out, _, err := simplify(g, form)
	if err != nil {
		return nil, err
	}
	pairs := (&View{form: form, out: out}).edges()
	least := cut(pairs)
	pairs = slices.DeleteFunc(pairs, func(e metrics.Edge) bool { return e.Weight < least })
	strong := newPairSet(g.Nodes, pairs, g.Directed)
	pruned := *g
	pruned.Edges = make([]metrics.Edge, 0, len(pairs))
	for _, e := range g.Edges {
		if e.From != e.To && (e.Weight != 0 || !g.Weighted) && strong.has(strong.key(e.From, e.To)) {
			pruned.Edges = append(pruned.Edges, e)
		}
	}
	return &pruned, nil
}
