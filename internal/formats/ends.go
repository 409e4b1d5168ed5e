package formats

import (
	"errors"
	"slices"
	"strings"

	"bionic/internal/formats/table"
	"bionic/metrics"
)

// endColumns returns the columns that would be an edge's ends: those that the
// header names so, else the first two after any that count the rows. If those
// plainly are not nodes, as in "a -> b" or "0.5 a b", it is two that share names.
func endColumns(t *table.Table) (from, to int) {
	if from, to, named := table.Ends(t.Header); named {
		return from, to
	}
	first := indexColumns(t)
	for countsEdges(t, first) {
		first++
	}
	if first+2 >= t.Width || holdsIDs(t, first) && holdsIDs(t, first+1) || sharedNames(t, first, first+1) > 0 {
		return first, first + 1
	}
	for _, pair := range [][2]int{{first, first + 2}, {first + 1, first + 2}} {
		if alike(t, pair[0], pair[1]) && sharedNames(t, pair[0], pair[1]) >= 0.25 {
			return pair[0], pair[1]
		}
	}
	return first, first + 1
}

// leastEvidence is the fewest rows from which a pattern is not put down to chance.
const leastEvidence = 8

// countsEdges reports whether a column numbers the rows, in front of two columns
// of nodes. The sources of a chain or a tree count too, but their weights vary less than their targets.
func countsEdges(t *table.Table, c int) bool {
	if c+2 >= t.Width || t.Rows < leastEvidence || !table.IsCounting(t.Column(c)) {
		return false
	}
	return alike(t, c+1, c+2) && (!t.Numeric(c+1) || 2*len(places(t.Column(c+2))) > len(places(t.Column(c+1))) &&
		(sharedNames(t, c+1, c+2) >= 0.5 || t.Rows > len(t.Sample)))
}

// alike reports whether two columns both hold names, or both hold node numbers.
func alike(t *table.Table, a, b int) bool {
	return !t.Numeric(a) && !t.Numeric(b) || holdsIDs(t, a) && holdsIDs(t, b)
}

// sharedNames returns the share of the less varied column's sampled names that the other has too.
func sharedNames(t *table.Table, a, b int) float64 {
	first, second, shared := places(t.Column(a)), places(t.Column(b)), 0
	for name := range first {
		if _, ok := second[name]; ok {
			shared++
		}
	}
	return float64(shared) / float64(min(len(first), len(second)))
}

// checkSpacedNames refuses rows such as "left V1 right V2", whose names the spaces have cut in two.
func checkSpacedNames(t *table.Table) error {
	if t.Delimiter == table.Spaces && t.Header == nil && t.Width >= 4 && !t.Numeric(0) && !t.Numeric(2) &&
		sharedNames(t, 0, 2) >= 0.5 && sharedNames(t, 1, 3) >= 0.5 {
		return errors.New("the names of the nodes seem to hold spaces, which also divide the columns; save the list with commas or tabs between the columns")
	}
	return nil
}

// beginsWithHeader reports whether the first edge is a header or a title: it is
// unlike the rest, and the only one that touches no other.
func beginsWithHeader(t *table.Table, c edgeColumns, g *metrics.Graph) bool {
	if t.Header != nil || len(g.Edges) <= leastEvidence || g.Nodes < 3 || !unlikeTheRest(t, c, g) {
		return false
	}
	degrees := make([]int32, g.Nodes)
	for _, e := range g.Edges {
		degrees[e.From]++
		degrees[e.To]++
	}
	alone := func(e metrics.Edge) bool { return degrees[e.From] == 1 && degrees[e.To] == 1 }
	return alone(g.Edges[0]) && !slices.ContainsFunc(g.Edges[1:], alone)
}

func unlikeTheRest(t *table.Table, c edgeColumns, g *metrics.Graph) bool {
	first := t.Sample[0]
	if first[0] == "0" && table.IsCounting(first) { // as pandas names columns
		return g.Label(2) != "2"
	}
	// a is like c and d, and n1 like n3 and n4.
	stem := func(name string) string { return name[:max(0, min(len(name)-1, 1))] }
	return !t.Numeric(c.from) && !t.Numeric(c.to) && (c.weight < 0 || first[c.weight] == "") &&
		slices.ContainsFunc(t.Column(c.from), func(name string) bool { return stem(name) != stem(first[c.from]) })
}

// beginsWithCounts reports whether the first row is "n m", above m edges among
// nodes numbered up to n. Since m is over n, it cannot be a node.
func beginsWithCounts(codes []metrics.Edge) bool {
	n, m := codes[0].From, codes[0].To
	if int(m) != len(codes)-1 || m <= n || n < 3 {
		return false
	}
	var top int32
	for _, e := range codes[1:] {
		top = max(top, e.From, e.To)
	}
	return top == n || top == n-1
}

// isBipartite finds KONECT's mark of a list whose two columns each number their own nodes from 1.
func isBipartite(t *table.Table) bool {
	return len(t.Comments) > 0 && strings.HasPrefix(t.Comments[0], "bip ")
}

// separateSides numbers the second column's nodes after the first's.
func separateSides(codes []metrics.Edge, nodes *coder) {
	var top int32
	for _, e := range codes {
		top = max(top, e.From)
	}
	for i, e := range codes {
		if e.To >= 0 {
			nodes.number(float64(top)+float64(e.To), &codes[i].To)
		}
	}
}
