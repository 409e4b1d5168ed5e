package score

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/metrics"
	"bionic/metrics/structure"
)

const (
	// A weighted graph keeps its strongest edges, up to MaxDensity of all pairs or a
	// mean degree of MinDegree, whichever is more.
	MaxDensity = 0.15
	MinDegree  = 8

	fewestNodes = 10
	// A graph of over sampleEdges is measured among random nodes. That keeps its
	// density, clustering and modules, so long as enough nodes and neighbours remain.
	sampleEdges, sampleNodes, sampleDegree = 20_000, 400, 24
	pathSources                            = 512
)

// Wiring says what became of a graph.
type Wiring struct {
	// Draws is how many times it was set against a fresh null of each kind.
	Draws int
	// Sampled, if not 0, is the number of random nodes that each draw took.
	Sampled int
	// Pruned says that weak edges were dropped. Nodes and Edges are those of the
	// largest component of what was left. All three are of the last draw.
	Pruned       bool
	Nodes, Edges int
}

// readGraph takes each index's mean over the draws. Its error is their SD: what
// chance alone would move it by in a graph of this size.
func (p *Profile) readGraph(ctx context.Context, g *metrics.Graph, seed uint64) error {
	if g == nil {
		return metrics.Undefined("there is no graph")
	}
	whole, err := structure.Tidy(g, structure.Form{})
	if err != nil {
		return err
	}
	n, m := float64(g.Nodes), float64(max(whole.Edges(), 1))
	share := min(1, max(math.Sqrt(sampleEdges/m), sampleNodes/n, sampleDegree*n/(2*m)))
	draws := make([]values, min(max(int(4*sampleEdges/(m*share*share)), 3), 10))
	task := progress.Start(ctx, "score: structure", len(draws))
	defer task.End()
	var wiring Wiring
	for i := range draws { // in turn, so that one graph is held at a time
		rng := parallel.Rand(seed, i)
		wiring = Wiring{Draws: len(draws)}
		view, err := wiring.view(g, int(share*n), rng)
		if err != nil {
			return err
		}
		if draws[i], err = againstNulls(progress.Hide(ctx), view, rng); err != nil {
			return err
		}
		task.Add(1)
	}
	p.Wiring = wiring
	for name := range draws[0] {
		mean, sd := stat.MeanStdDev(column(draws, name), nil)
		p.Readings[name] = Reading{mean, sd}
	}
	for _, name := range []string{Clustering, Modularity} {
		p.discount(name, chanceSDs*p.Readings[name].Error)
	}
	return nil
}

// view returns the simple, undirected, binary graph that is measured, and notes how it came about.
func (w *Wiring) view(g *metrics.Graph, nodes int, rng *rand.Rand) (view *structure.View, err error) {
	plain := &metrics.Graph{Nodes: g.Nodes, Edges: g.Edges, Weighted: g.Weighted}
	if nodes < g.Nodes {
		plain, w.Sampled = amongRandom(plain, nodes, rng), nodes
	}
	if view, err = structure.Tidy(plain, structure.Form{}); err != nil {
		return nil, err
	}
	limit := max(MaxDensity, MinDegree/float64(nodes-1))
	if density, _ := view.Density(); g.Weighted && density > limit {
		if plain, err = structure.ToDensity(plain, limit); err != nil {
			return nil, err
		}
		before := view.Edges()
		if view, err = structure.Tidy(plain, structure.Form{}); err != nil {
			return nil, err
		}
		w.Pruned = view.Edges() < before
	}
	view = view.LargestComponent()
	if w.Nodes, w.Edges = view.Nodes(), view.Edges(); w.Nodes < fewestNodes {
		return nil, metrics.Undefinedf("it needs %d connected nodes, and there are %d", fewestNodes, w.Nodes)
	}
	return view, nil
}

// amongRandom returns the graph among count random nodes of g.
func amongRandom(g *metrics.Graph, count int, rng *rand.Rand) *metrics.Graph {
	place := rng.Perm(g.Nodes)
	sample := &metrics.Graph{Nodes: count, Weighted: g.Weighted}
	for _, e := range g.Edges {
		if from, to := place[e.From], place[e.To]; from < count && to < count {
			sample.Edges = append(sample.Edges, metrics.Edge{From: int32(from), To: int32(to), Weight: e.Weight})
		}
	}
	return sample
}

// againstNulls returns
//
//	excess clustering   = (C - C₀) / (1 - C₀)
//	excess inequality   = (G - G₀) / (1 - G₀), G the Gini coefficient of the degrees
//	relative efficiency = E / E₀
//	excess modularity   = (Q - Q₁) / max(Q, Q₁)
//
// where 0 marks a random graph of as many nodes and edges, and 1 one of the same
// degrees. A graph that is its own null, as a complete one is, has no excess.
func againstNulls(ctx context.Context, v *structure.View, rng *rand.Rand) (values, error) {
	own, random, err := besideNull(ctx, v, structure.Uniform, rng, shapeOf)
	if err != nil {
		return nil, err
	}
	q, rewired, err := besideNull(ctx, v, structure.DegreePreserving, rng, modularityOf)
	if err != nil {
		return nil, err
	}
	return values{
		Clustering: shareOf(own.clustering-random.clustering, 1-random.clustering),
		Hubs:       shareOf(own.gini-random.gini, 1-random.gini),
		Efficiency: own.efficiency / random.efficiency,
		Modularity: shareOf(q-rewired, max(q, rewired)),
	}, nil
}

// shareOf returns part/whole, or 0 where the whole is no more than rounding error.
func shareOf(part, whole float64) float64 {
	if whole < 1e-9 {
		return 0
	}
	return part / whole
}

// besideNull measures a view, and one null of it.
func besideNull[T any](ctx context.Context, v *structure.View, kind structure.Null, rng *rand.Rand,
	measure func(context.Context, *structure.View, *rand.Rand) (T, error),
) (own, null T, err error) {
	nulls, err := structure.OnNulls(ctx, v, kind, 1, rng.Uint64(), measure)
	if err != nil {
		return own, null, err
	}
	own, err = measure(ctx, v, rng)
	return own, nulls.Values[0], err
}

type shape struct{ clustering, gini, efficiency float64 }

func shapeOf(ctx context.Context, v *structure.View, rng *rand.Rand) (s shape, err error) {
	clustering, err := v.Clustering(ctx)
	if err != nil {
		return s, err
	}
	paths, _, err := v.SamplePaths(ctx, min(pathSources, v.Nodes()), rng.Uint64())
	if err != nil {
		return s, err
	}
	// Both are defined, since the view has nodes.
	s.clustering, _ = clustering.Mean(structure.CountAsZero)
	s.efficiency, _ = paths.Efficiency()
	s.gini = gini(v.Degrees())
	return s, nil
}

func modularityOf(ctx context.Context, v *structure.View, rng *rand.Rand) (float64, error) {
	return v.QuickModularity(ctx, rng)
}

// gini returns the mean difference between two degrees, over twice the mean degree. It sorts them.
func gini(degrees []int) float64 {
	slices.Sort(degrees)
	var differences, sum float64
	for i, k := range degrees {
		differences += float64(2*i+1-len(degrees)) * float64(k)
		sum += float64(k)
	}
	return differences / (sum * float64(len(degrees)))
}
