package structure

import (
	"math"
	"math/rand/v2"
	"slices"

	"bionic/metrics"
)

// expectedDegrees is the graph distribution of greatest entropy in which each
// node has its degree on average. It joins nodes i and j independently, with chance
//
//	p_ij = x_i x_j / (1 + x_i x_j)    (Park and Newman 2004).
//
// A draw costs O(m), with no swaps. A degree k then varies by at most √k, so it
// stands in for the degree-preserving null only where degrees are large.
type expectedDegrees struct {
	// Nodes of one degree are a class, and share their x.
	classes [][]int32
	degree  []float64
	x       []float64
}

// Automatic nulls keep degrees only on average in a graph with more edges and a
// larger mean degree than these.
const (
	manyEdges   = 500_000
	largeDegree = 100
)

// quickNulls returns nil if the view's nulls should be made by swaps.
func (v *View) quickNulls(asked Null) *expectedDegrees {
	if asked != "" || v.form != (Form{}) || v.Edges() <= manyEdges || 2*v.Edges() < largeDegree*v.Nodes() {
		return nil
	}
	return v.fitDegrees()
}

// fitDegrees returns nil unless it soon has every expected degree right to 0.1%.
// The view must have no isolated node.
func (v *View) fitDegrees() *expectedDegrees {
	order := allNodes(v.Nodes())
	slices.SortStableFunc(order, func(a, b int32) int { return v.degree(a) - v.degree(b) })
	e := new(expectedDegrees)
	for i, u := range order {
		if k := float64(v.degree(u)); i == 0 || k != e.degree[len(e.degree)-1] {
			e.classes, e.degree, e.x = append(e.classes, nil), append(e.degree, k), append(e.x, k/math.Sqrt(float64(len(v.out.to))))
		}
		e.classes[len(e.classes)-1] = append(e.classes[len(e.classes)-1], u)
	}
	for range min(50_000, 300_000_000/(len(e.x)*len(e.x))) {
		if e.improve() < 1e-3 {
			return e
		}
	}
	return nil
}

func (e *expectedDegrees) chance(a, b int) float64 { return 1 - 1/(1+e.x[a]*e.x[b]) }

// improve moves each x towards its degree, and returns the largest relative error met.
func (e *expectedDegrees) improve() (worst float64) {
	for a := range e.classes {
		expected := -e.chance(a, a)
		for b, class := range e.classes {
			expected += float64(len(class)) * e.chance(a, b)
		}
		short := e.degree[a] / expected
		e.x[a] *= math.Sqrt(short) // a whole step would overshoot, as x enters twice
		worst = max(worst, math.Abs(short-1))
	}
	return worst
}

// draw steps from edge to edge by geometric gaps.
func (e *expectedDegrees) draw(room int, rng *rand.Rand) []metrics.Edge {
	edges := make([]metrics.Edge, 0, room)
	for a, rows := range e.classes {
		for b, columns := range e.classes[:a+1] {
			scale, pairs := 1/math.Log1p(e.x[a]*e.x[b]), float64(len(rows)*len(columns))
			for at := math.Floor(rng.ExpFloat64() * scale); at < pairs; at += 1 + math.Floor(rng.ExpFloat64()*scale) {
				if i, j := int(at)/len(columns), int(at)%len(columns); a != b || i < j {
					edges = append(edges, metrics.Edge{From: rows[i], To: columns[j], Weight: 1})
				}
			}
		}
	}
	return edges
}

// rigid reports whether only one graph has the degrees: one that can be taken
// apart by removing, each time, a node joined to all or to none of the rest.
func (e *expectedDegrees) rigid() bool {
	left, hubs := 0, 0
	for _, class := range e.classes {
		left += len(class)
	}
	for low, high := 0, len(e.classes)-1; low <= high; {
		switch {
		case int(e.degree[low]) == hubs:
			left -= len(e.classes[low])
			low++
		case int(e.degree[high]) == hubs+left-1:
			left, hubs = left-len(e.classes[high]), hubs+len(e.classes[high])
			high--
		default:
			return false
		}
	}
	return true
}
