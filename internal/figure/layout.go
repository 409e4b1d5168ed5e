package figure

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const pivots = 24

// hops returns the length of the shortest path to each node. One out of reach is
// put a step beyond the farthest, which sets the components side by side.
func hops(lists [][]int32, source int) []float64 {
	distances := slices.Repeat([]float64{-1}, len(lists))
	distances[source] = 0
	queue := append(make([]int32, 0, len(lists)), int32(source))
	for i := 0; i < len(queue) && len(queue) < len(lists); i++ {
		for _, next := range lists[queue[i]] {
			if distances[next] < 0 {
				distances[next], queue = distances[queue[i]]+1, append(queue, next)
			}
		}
	}
	beyond := max(distances[queue[len(queue)-1]]+1, 3)
	for node, distance := range distances {
		if distance < 0 {
			distances[node] = beyond
		}
	}
	return distances
}

// layOut places the nodes in the complex plane. gonum's layouts are cubic in the
// number of nodes, or random.
func layOut(lists [][]int32) []complex128 {
	layout := pivotScaling(lists)
	// Nodes with the same neighbours would otherwise hide one another.
	const goldenAngle = 2.399963229728653
	for i := range layout {
		layout[i] += cmplx.Rect(0.3*math.Sqrt(float64(i%97+1)/97), goldenAngle*float64(i))
	}
	if len(lists) <= maxRelaxed {
		relax(layout, lists)
	}
	return layout
}

// pivotScaling is classical scaling of the distances to a few far-apart nodes
// (Brandes and Pich's pivot MDS), in about the units of a hop. It costs one
// breadth-first search a pivot.
func pivotScaling(lists [][]int32) []complex128 {
	n, k := len(lists), min(len(lists), pivots)
	layout := make([]complex128, n)
	squares := mat.NewDense(k, n, nil)
	nearest, means := slices.Repeat([]float64{math.Inf(1)}, n), make([]float64, n)
	diameter := 0.0
	for pivot := range k {
		row := squares.RawRowView(pivot)
		for node, distance := range hops(lists, floats.MaxIdx(nearest)) {
			row[node], diameter = distance*distance, max(diameter, distance)
			if nearest[node] = min(nearest[node], distance); len(lists[node]) == 0 {
				nearest[node] = 0 // an isolated pivot tells nothing
			}
		}
		floats.AddConst(-floats.Sum(row)/float64(n), row)
		floats.AddScaled(means, 1/float64(k), row)
	}
	for pivot := range k {
		floats.Sub(squares.RawRowView(pivot), means)
	}
	var gram mat.SymDense
	var eigen mat.EigenSym
	var vectors mat.Dense
	if gram.SymOuterK(1, squares); k < 2 || !eigen.Factorize(&gram, true) {
		return layout
	}
	eigen.VectorsTo(&vectors)
	reach := 1e-9
	for node := range layout {
		for pivot := range k {
			layout[node] += complex(squares.At(pivot, node), 0) * complex(vectors.At(pivot, k-1), vectors.At(pivot, k-2))
		}
		reach = max(reach, cmplx.Abs(layout[node]))
	}
	for node := range layout {
		layout[node] *= complex(diameter/2/reach, 0)
	}
	return layout
}

// relax lowers the stress Σ (‖xᵢ − xⱼ‖ − dᵢⱼ)² / dᵢⱼ² by moving each node in turn
// to where the others would have it (Gansner, Koren and North's majorization).
func relax(layout []complex128, lists [][]int32) {
	distances := make([][]float64, len(lists))
	for node := range lists {
		distances[node] = hops(lists, node)
	}
	for range clamp(30_000_000/(len(lists)*len(lists)), 20, 200) {
		for i := range layout {
			var x, y, total float64
			for j, d := range distances[i] {
				dx, dy := real(layout[i])-real(layout[j]), imag(layout[i])-imag(layout[j])
				if apart := math.Sqrt(dx*dx + dy*dy); apart > 0 {
					weight, stretch := 1/(d*d), d/apart
					x, y, total = x+weight*(real(layout[j])+stretch*dx), y+weight*(imag(layout[j])+stretch*dy), total+weight
				}
			}
			if total > 0 {
				layout[i] = complex(x/total, y/total)
			}
		}
	}
}
