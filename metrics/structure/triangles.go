package structure

import (
	"context"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// triangle is three nodes, each with the weight of the edge opposite it.
type triangle struct {
	node     [3]int32
	opposite [3]float64
}

// eachTriangle calls do once for each triangle of an undirected graph. Edges
// point to the end of higher degree, so the cost is O(m^1.5) even with hubs.
func (a *adjacency) eachTriangle(ctx context.Context, do func(*triangle)) error {
	if a.bipartite() {
		return nil
	}
	up := a.upward()
	task := progress.Start(ctx, "triangles", a.nodes())
	defer task.End()
	after := make([]int, a.nodes()) // one past a node's latest place in up.to
	var t triangle
	for u := range int32(a.nodes()) {
		if u%64 == 0 {
			task.Set(int(u), a.nodes())
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		first := up.start[u]
		for i, v := range up.row(u) {
			after[v] = first + i + 1
		}
		for i, v := range up.row(u) {
			for j, w := range up.row(v) {
				if after[w] > first {
					t.node = [3]int32{u, v, w}
					t.opposite = [3]float64{up.weightAt(up.start[v] + j), up.weightAt(after[w] - 1), up.weightAt(first + i)}
					do(&t)
				}
			}
		}
	}
	return nil
}

// upward keeps each edge of an undirected graph only at its end of lower degree.
func (a *adjacency) upward() adjacency {
	up := adjacency{start: make([]int, 1, len(a.start)), to: make([]int32, 0, len(a.to)/2)}
	rank := func(u int32) int64 { return int64(a.degree(u))<<32 | int64(u) }
	for u := range int32(a.nodes()) {
		own := rank(u)
		for i, v := range a.row(u) {
			if rank(v) < own {
				continue
			}
			up.to = append(up.to, v)
			if a.weight != nil {
				up.weight = append(up.weight, a.weight[a.start[u]+i])
			}
		}
		up.start = append(up.start, len(up.to))
	}
	return up
}

// triangleSums returns, for each node of an undirected graph, the sum over its
// triangles of the product of their weights.
func (a *adjacency) triangleSums(ctx context.Context) ([]float64, error) {
	sums := make([]float64, a.nodes())
	// Rows of bits win once a row has about as many words as a node has neighbours.
	if n := a.nodes(); a.weight == nil && n*n/64 < len(a.to) && !a.bipartite() {
		return sums, a.countTrianglesByBits(ctx, sums)
	}
	return sums, a.eachTriangle(ctx, func(t *triangle) {
		product := t.opposite[0] * t.opposite[1] * t.opposite[2]
		for _, u := range t.node {
			sums[u] += product
		}
	})
}

// countTrianglesByBits counts the common neighbours of the ends of each edge,
// over the stretch of the bit matrix where both rows have any.
func (a *adjacency) countTrianglesByBits(ctx context.Context, triangles []float64) error {
	n := a.nodes()
	width := (n + numerics.SetSize - 1) / numerics.SetSize
	matrix := make([]numerics.Set, n*width)
	first, end := make([]int, n), make([]int, n)
	for u := range n {
		row, low, high := matrix[u*width:], width, 0
		for _, v := range a.row(int32(u)) {
			set := int(uint32(v) / numerics.SetSize)
			row[set].Add(uint(v))
			low, high = min(low, set), max(high, set+1)
		}
		first[u], end[u] = low, high
	}

	// A piece is worth a core only if it is some milliseconds of work.
	pieces := min(n, 1+len(a.to)*width>>21)
	task := progress.Start(ctx, "triangles", pieces)
	defer task.End()
	counts := make(chan []int, pieces)
	scratch := func() []int {
		twice := make([]int, n)
		counts <- twice
		return twice
	}
	err := parallel.Each(ctx, pieces, scratch, func(twice []int, piece int) error {
		for u := piece * n / pieces; u < (piece+1)*n/pieces; u++ {
			for _, to := range a.row(int32(u)) {
				v := int(to)
				if low, high := max(first[u], first[v]), min(end[u], end[v]); v < u && low < high {
					common := numerics.Common(matrix[u*width+low:u*width+high], matrix[v*width+low:v*width+high])
					twice[u] += common
					twice[v] += common
				}
			}
		}
		task.Add(1)
		return nil
	})
	close(counts)
	for twice := range counts {
		for u, count := range twice {
			triangles[u] += float64(count) / 2
		}
	}
	return err
}
