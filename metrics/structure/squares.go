package structure

import (
	"context"

	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/metrics"
)

// SquareClustering returns each node's share of the four-cycles that it could be
// in (Zhang et al. 2008), which is what a net with no triangles has for
// clustering. Over the pairs u, w of a node's neighbours it is
//
//	Σ q / Σ [(k_u - 1 - q - e) + (k_w - 1 - q - e) + q],
//
// where q counts their other common neighbours and e is 1 if they are joined; 0/0
// counts as 0. Direction and weights are ignored. The cost is O(Σ k²).
func (v *View) SquareClustering(ctx context.Context) ([]float64, error) {
	skeleton := v.skeleton()
	walks, err := skeleton.twoStepWalks(ctx)
	local := make([]float64, len(walks))
	for u, w := range walks {
		if w.squares > 0 {
			local[u] = w.squares / (float64(skeleton.degree(int32(u))-1)*w.onward - w.squares - w.closed)
		}
	}
	return local, err
}

// BipartiteClustering returns four times the four-cycles over the paths of three
// edges, among the edges between two layers, counted from 0 (Robins and Alexander
// 2004). Fully connected layers give 1, so prune a trained net first. Direction
// and weights are ignored. It is undefined with no such path.
func (v *View) BipartiteClustering(ctx context.Context, first, second int) (float64, error) {
	if v.layer == nil || first == second {
		return 0, metrics.Undefined("it needs two layers")
	}
	var between []metrics.Edge
	for _, e := range v.edges() {
		if a, b := int(v.layer[e.From]), int(v.layer[e.To]); a == first && b == second || a == second && b == first {
			between = append(between, e)
		}
	}
	pair := link(v.Nodes(), between, Form{})
	walks, err := pair.twoStepWalks(ctx)
	if err != nil {
		return 0, err
	}
	var squares, paths float64
	for u, w := range walks {
		squares += w.squares
		paths += float64(pair.degree(int32(u))-1) * w.onward / 2
	}
	return ratio(squares, paths, "no path of three edges runs between the two layers")
}

// twoSteps counts the walks of two edges from a node to others.
type twoSteps struct {
	// onward is all of them, and closed those that end at a neighbour.
	onward, closed float64
	// squares is the pairs of them that end at the same node.
	squares float64
}

func (a *adjacency) twoStepWalks(ctx context.Context) ([]twoSteps, error) {
	task := progress.Start(ctx, "four-cycles", a.nodes())
	defer task.End()
	walks := make([]twoSteps, a.nodes())
	// A count is stored above a floor that rises with each node, so none is ever cleared.
	scratch := func() []int64 { return make([]int64, a.nodes()) }
	return walks, parallel.Each(ctx, a.nodes(), scratch, func(arrivals []int64, node int) error {
		u, floor := int32(node), int64(node)<<32
		var onward, closed, squares int64
		for _, v := range a.row(u) {
			onward += int64(a.degree(v) - 1)
			for _, w := range a.row(v) {
				earlier := max(arrivals[w], floor)
				squares += earlier - floor
				arrivals[w] = earlier + 1
			}
		}
		for _, v := range a.row(u) {
			closed += max(arrivals[v]-floor, 0)
		}
		k := int64(a.degree(u))
		walks[u] = twoSteps{float64(onward), float64(closed), float64(squares - k*(k-1)/2)}
		task.Add(1)
		return nil
	})
}
