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
	stem := cells[from][:len(cells[from])-1]
	return !recurs([]string{cells[from], cells[to]}, below) && !slices.ContainsFunc(below, func(l line) bool {
		return from < len(l.cells) && len(stem) > 0 && strings.HasPrefix(cells[to], stem) && strings.HasPrefix(l.cells[from], stem)
	})
}

// Ends finds the columns that a header names as the two ends of an edge.
func Ends(header []string) (from, to int, ok bool) {
	if len(header) > 30 {
		return 0, 0, false
	}
	named := func(words ...string) int {
		return slices.IndexFunc(header, func(name string) bool {
			return slices.ContainsFunc(Words(name), func(word string) bool { return slices.Contains(words, word) })
		})
	}
	from = named("source", "src", "from", "pre", "presynaptic", "origin", "sender", "sending", "parent")
	to = named("target", "tgt", "dst", "dest", "destination", "to", "post", "postsynaptic", "receiver", "receiving", "child")
	if from >= 0 && to >= 0 && from != to {
		return from, to, true
	}
	for from = range min(len(header)-1, 2) {
		a, b := Words(header[from]), Words(header[from+1])
		if len(a) > 1 && len(a) == len(b) && a[0] == b[0] && isNodeWord(a[0]) &&
			slices.Contains([]string{"01", "12", "ab", "ij", "uv", "xy"}, a[len(a)-1]+b[len(b)-1]) &&
			(from+2 == len(header) || !strings.HasPrefix(strings.ToLower(header[from+2]), a[0])) {
			return from, from + 1, true
		}
	}
	return 0, 0, false
}

func isNodeWord(word string) bool {
	return slices.Contains([]string{"node", "vertex", "id", "neuron", "cell", "region", "area", "roi", "gene", "protein", "name", "v", "x", "var", "column"}, word)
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
