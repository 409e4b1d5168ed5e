package structure

import (
	"math"

	"bionic/metrics"
)

// Assortativity returns the Pearson correlation of the degrees at the two ends of
// an edge, taken both ways (Newman 2002). In a directed view it is that of the
// source's out-degree with the target's in-degree. Weights are ignored. It is
// undefined if the degree at either end never varies. The cost is O(m).
func (v *View) Assortativity() (float64, error) {
	if v.Edges() == 0 {
		return 0, metrics.Undefined(noEdges)
	}
	// A node stands at the end of as many edges as its degree.
	centred := func(a *adjacency) (degree []float64, squares float64) {
		sum := 0
		for u := range int32(a.nodes()) {
			degree = append(degree, float64(a.degree(u)))
			sum += a.degree(u) * a.degree(u)
		}
		for u, k := range degree {
			degree[u] -= float64(sum) / float64(len(a.to))
			squares += k * degree[u] * degree[u]
		}
		return degree, squares
	}
	source, sourceSquares := centred(&v.out)
	target, targetSquares := centred(&v.in)
	var products float64
	for u, x := range source {
		for _, w := range v.out.row(int32(u)) {
			products += x * target[w]
		}
	}
	return ratio(products, math.Sqrt(sourceSquares*targetSquares), "the degree at one end of the edges never varies")
}

// Club is the nodes whose degree is over some k.
type Club struct {
	Nodes int
	// Density is the share of their pairs that are joined: the rich-club coefficient.
	Density float64
}

// RichClub returns the club at each k from 0, for as long as it has two nodes
// (Colizza et al. 2006). A directed degree counts arcs in and out. Weights are
// ignored. Hubs meet by chance too, so divide each density by its mean over
// [DegreePreserving] nulls, whose clubs have the same sizes. The cost is O(m).
func (v *View) RichClub() (clubs []Club) {
	// leaving[k] is what drops out of the club as its bound reaches k.
	leaving := make([]struct{ nodes, arcs int }, 2*v.Nodes())
	for u := range int32(v.Nodes()) {
		leaving[v.degree(u)].nodes++
		for _, w := range v.out.row(u) {
			leaving[min(v.degree(u), v.degree(w))].arcs++
		}
	}
	nodes, arcs := v.Nodes(), len(v.out.to)
	for _, left := range leaving {
		if nodes, arcs = nodes-left.nodes, arcs-left.arcs; nodes < 2 {
			break
		}
		clubs = append(clubs, Club{nodes, float64(arcs) / (float64(nodes) * float64(nodes-1))})
	}
	return clubs
}

// Degrees returns each node's degree. A directed degree counts arcs in and out.
func (v *View) Degrees() []int {
	degrees := make([]int, v.Nodes())
	for u := range degrees {
		degrees[u] = v.degree(int32(u))
	}
	return degrees
}
