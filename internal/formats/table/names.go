package table

import (
	"slices"
	"strings"
	"unicode"
)

// namesEnds reports whether cells name the two ends of an edge, as in
// "source,target" or "gene_a,gene_b", and are not themselves nodes.
func namesEnds(cells []string, below []line) bool {
	from, to, ok := Ends(cells)
	if !ok || len(cells) > len(below[len(below)-1].cells)+1 || len(cells) < len(below[0].cells)-1 {
		return false
	}
	below = slices.DeleteFunc(slices.Clone(below), func(l line) bool { return slices.Equal(l.cells, cells) })
	return !recurs([]string{cells[from], cells[to]}, below) && !sharesStem(cells[from], cells[to], below)
}

// standsApart reports whether the first row of a table without numbers is a
// header all the same: its names are nowhere else, and are either a usual pair
// or of another make than the rest.
func standsApart(cells []string, below []line) bool {
	if len(cells) < 2 || recurs(cells[:2], below) {
		return false
	}
	unlike := func(test func(name string) bool) bool {
		return !test(cells[0]) && !test(cells[1]) && !slices.ContainsFunc(below, func(l line) bool {
			return len(l.cells) < 2 || !test(l.cells[0]) || !test(l.cells[1])
		})
	}
	pair := strings.ToLower(cells[0] + " " + cells[1])
	return isNumberedPair(cells[0], cells[1]) && !sharesStem(cells[0], cells[1], below) ||
		slices.Contains([]string{"head tail", "tail head", "left right", "start end", "first second"}, pair) ||
		slices.Contains([]string{"a b", "i j", "u v", "x y"}, pair) && unlike(func(name string) bool { return len(name) > 1 }) ||
		len(below) >= 10 && (unlike(func(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) }) ||
			unlike(func(name string) bool { return !strings.ContainsFunc(name, unicode.IsLower) }))
}

// recurs reports whether any of the names is also a cell of the lines.
func recurs(names []string, lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(l.cells, name) })
	})
}

// sharesStem reports whether names such as n1 and n2 are of a kind with most rows, such as "n3 n4".
func sharesStem(a, b string, lines []line) bool {
	stem, kin := a[:len(a)-1], 0
	for _, l := range lines {
		if slices.ContainsFunc(l.cells, func(cell string) bool { return strings.HasPrefix(cell, stem) }) {
			kin++
		}
	}
	return stem != "" && strings.HasPrefix(b, stem) && 4*kin > 3*len(lines)
}

// Ends finds the columns that a header names as the two ends of an edge: those
// of [NamedEnds], or a pair such as node1 and node2.
func Ends(header []string) (from, to int, ok bool) {
	if from, to, ok = NamedEnds(header); ok {
		return from, to, true
	}
	nodes := []string{"node", "vertex", "id", "neuron", "cell", "region", "area", "roi", "gene", "protein", "name"}
	for from = range min(len(header)-1, 2) {
		if isNumberedPair(header[from], header[from+1]) && slices.Contains(nodes, Words(header[from])[0]) && len(header) <= maxEdgeColumns {
			return from, from + 1, true
		}
	}
	return 0, 0, false
}

// maxEdgeColumns is the width beyond which names such as "pre" are those of nodes or channels.
const maxEdgeColumns = 30

// NamedEnds finds the columns whose names, such as source and target, leave no doubt of an edge list.
func NamedEnds(header []string) (from, to int, ok bool) {
	if len(header) > maxEdgeColumns {
		return 0, 0, false
	}
	named := func(words ...string) int {
		return slices.IndexFunc(header, func(name string) bool { return HasWord(name, words...) })
	}
	from = named("source", "src", "from", "pre", "presynaptic", "origin", "sender", "sending", "parent")
	to = named("target", "tgt", "dst", "dest", "destination", "sink", "to", "post", "postsynaptic", "receiver", "receiving", "child")
	return from, to, from >= 0 && to >= 0 && from != to
}

func isNumberedPair(first, second string) bool {
	a, b := Words(first), Words(second)
	return len(a) > 1 && len(a) == len(b) && a[0] == b[0] &&
		slices.Contains([]string{"01", "12", "ab", "ij", "uv", "xy"}, a[len(a)-1]+b[len(b)-1])
}

// HasWord reports whether one of a name's [Words] is among words.
func HasWord(name string, words ...string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return slices.Contains(words, word) })
}

// Words splits a name into lower-case words and numbers: "FromNodeId" is from, node, id.
func Words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) || unicode.IsDigit(r) != unicode.IsDigit(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}
