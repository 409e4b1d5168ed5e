package graphfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"bionic/internal/refuse"
	"bionic/metrics"
)

// DenseEntries returns the entries of a matrix that are not zero.
func DenseEntries(rows [][]float64) ([]metrics.Edge, error) {
	n := 0
	for _, values := range rows {
		n += nonzero(values)
	}
	if err := refuse.IfTooLarge(fmt.Sprintf("a matrix of %d edges", n), 24*float64(n)); err != nil {
		return nil, err
	}
	entries := make([]metrics.Edge, 0, n)
	for row, values := range rows {
		entries = AppendRow(entries, row, values)
	}
	return entries, nil
}

func nonzero(values []float64) (n int) {
	for _, value := range values {
		if value != 0 {
			n++
		}
	}
	return n
}

// AppendRow appends the entries of one row of a matrix that are not zero.
func AppendRow(entries []metrics.Edge, row int, values []float64) []metrics.Edge {
	entries = slices.Grow(entries, nonzero(values))
	for column, value := range values {
		if value != 0 {
			entries = append(entries, metrics.Edge{From: int32(row), To: int32(column), Weight: value})
		}
	}
	return entries
}

// Matrix returns the graph of an n x n adjacency matrix, whose entries it takes
// over. A row is a source. A symmetric matrix, or one triangle, is undirected.
// Repeated entries are summed, as scipy does.
func Matrix(n int, entries []metrics.Edge) (*Parsed, error) {
	if err := CheckNodes(n, int64(len(entries))); err != nil {
		return nil, err
	}
	g := &metrics.Graph{Nodes: n}
	p := &Parsed{Graph: g}
	var above, below, undefined, negative int
	g.Edges = slices.DeleteFunc(summed(entries), func(e metrics.Edge) bool {
		switch {
		case e.Weight == 0:
			return true
		case math.IsNaN(e.Weight) || math.IsInf(e.Weight, 0):
			undefined++
			return true
		case e.From < e.To:
			above++
		case e.From > e.To:
			below++
		}
		if e.Weight < 0 {
			negative++
		}
		g.Weighted = g.Weighted || e.Weight != 1
		return false
	})
	switch {
	case above == below && isSymmetric(n, g.Edges):
		g.Edges = slices.DeleteFunc(g.Edges, func(e metrics.Edge) bool { return e.From > e.To })
		p.note("The matrix is symmetric.")
	case above == 0 || below == 0:
		p.note("Only one triangle of the matrix is filled, so it was taken for half of a symmetric one.")
	default:
		g.Directed = true
		p.note("The matrix is not symmetric; edges go from rows to columns.")
	}
	if undefined > 0 {
		p.note("Entries that are missing or infinite (%d) are not edges.", undefined)
	}
	if negative > 0 {
		p.note("Negative entries (%d) count as edges.", negative)
	}
	return p, nil
}

// summed sorts entries by row and column, and adds up those in one place.
func summed(entries []metrics.Edge) []metrics.Edge {
	byPlace := func(a, b metrics.Edge) int {
		return cmp.Compare(int64(a.From)<<32|int64(a.To), int64(b.From)<<32|int64(b.To))
	}
	if !slices.IsSortedFunc(entries, byPlace) {
		slices.SortFunc(entries, byPlace)
	}
	kept := entries[:0]
	for _, e := range entries {
		if last := len(kept) - 1; last >= 0 && kept[last].From == e.From && kept[last].To == e.To {
			kept[last].Weight += e.Weight
		} else {
			kept = append(kept, e)
		}
	}
	return kept
}

// isSymmetric reports whether each sorted entry above the diagonal has its
// mirror image, to within the rounding that leaves numpy.corrcoef asymmetric.
func isSymmetric(n int, entries []metrics.Edge) bool {
	// The mirror images in one row are met in their own order, so a cursor a row finds them.
	next := make([]int, n)
	for i, e := range slices.Backward(entries) {
		next[e.From] = i
	}
	for _, e := range entries {
		if e.From >= e.To {
			continue
		}
		if next[e.To] == len(entries) {
			return false
		}
		mirror := entries[next[e.To]]
		if mirror.From != e.To || mirror.To != e.From || math.Abs(mirror.Weight-e.Weight) > 1e-13*math.Abs(e.Weight) {
			return false
		}
		next[e.To]++
	}
	return true
}
