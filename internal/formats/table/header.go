package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// findData says which of the sampled lines is the header (or -1) and which is
// the first row of data. Other lines above that are titles.
func (t *Table) findData(lines []line) (header, first int) {
	width := usualWidth(lines[len(lines)/2:])
	for i := range min(len(lines)-1, 30) {
		if labelsMatrix(lines[i:], t.Dialect) || namesEnds(lines[i].cells, lines[i+1:]) {
			return i, i + 1
		}
	}
	first, numeric := t.firstRow(lines, width)
	switch {
	case first+1 < len(lines) && t.countsColumns(lines[first].cells, lines[first+1:]):
		return first, first + 1
	case first == 0 || !numeric:
		return -1, first
	}
	header = first - 1
	if header > 0 && isUnits(lines[header].cells) {
		header--
	}
	if names := lines[header].cells; len(names) < width-1 || 2*filled(names) <= min(width, filled(lines[first].cells)) && names[0] != "" || t.Delimiter == Spaces && len(names) > width {
		return -1, first
	}
	return header, first
}

// firstRow finds the first line that looks like those further down: it has
// numbers where they have. Numeric is false if they have none.
func (t *Table) firstRow(lines []line, width int) (first int, numeric bool) {
	votes := make([]int, width)
	for _, l := range lines[max(len(lines)/2, len(lines)-50):] {
		for c, cell := range l.cells[:min(width, len(l.cells))] {
			votes[c] += t.vote(cell)
		}
	}
	numeric = slices.ContainsFunc(votes, func(v int) bool { return v > 0 })
	first = slices.IndexFunc(lines, func(l line) bool {
		numbers, words := 0, 0
		for c, cell := range l.cells[:min(width, len(l.cells))] {
			if vote := t.vote(cell); votes[c] > 0 && vote > 0 {
				numbers++
			} else if votes[c] > 0 && vote < 0 {
				words++
			}
		}
		if !numeric {
			return filled(l.cells) >= min(2, width) && len(l.cells) == width
		}
		// A row with one bad cell is data, so that the cell is reported.
		return numbers > 0 && (words == 0 || numbers > 2*words && t.IsNumber(l.cells[0])) &&
			len(l.cells) >= min(2, width) && filled(l.cells) <= width
	})
	if first < 0 {
		return 0, false
	}
	return first, numeric
}

// labelsMatrix reports whether the first line names the columns as the next
// lines name their rows.
func labelsMatrix(lines []line, d Dialect) bool {
	names := lines[0].cells
	if len(names) < 2 || len(lines) < 3 {
		return false
	}
	if len(lines[1].cells) != len(names)+1 { // R leaves out the corner
		if names[0] != "" && d.IsNumber(names[0]) {
			return false
		}
		names = names[1:]
	}
	n := min(len(names), len(lines)-1)
	for i, name := range names[:n] {
		row := lines[i+1].cells
		if len(row) < 2 || name == "" || row[0] != name || d.vote(row[1]) < 0 || d.vote(row[len(row)-1]) < 0 {
			return false
		}
	}
	return n >= 2 && (n > 2 || len(lines) == 3 && d.vote(names[1]) < 0)
}

// countsColumns reports whether cells are the 0, 1, 2… that pandas writes for
// columns without names, and cannot be a row like the others.
func (t *Table) countsColumns(cells []string, below []line) bool {
	indexed := len(cells) > 1 && cells[0] == ""
	if indexed {
		cells = cells[1:]
	}
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	if indexed || len(cells) > 3 && len(below) != len(cells)-1 {
		return true
	}
	// pandas writes a float with its point, so a bare 0 above them is a name.
	return len(cells) > 1 && !slices.ContainsFunc(below, func(l line) bool {
		return len(l.cells) == 0 || !strings.ContainsAny(l.cells[0], ".,e")
	})
}

// namesEnds reports whether cells name the two ends of an edge, as in
// "source,target" or "gene_a,gene_b", and are not themselves nodes.
func namesEnds(cells []string, below []line) bool {
	from, to, ok := Ends(cells)
	if !ok || len(cells) > len(below[len(below)-1].cells)+1 || len(cells) < len(below[0].cells)-1 {
		return false
	}
	stem := cells[from][:len(cells[from])-1]
	return !slices.ContainsFunc(below, func(l line) bool {
		return slices.Contains(l.cells, cells[from]) || slices.Contains(l.cells, cells[to]) ||
			from < len(l.cells) && len(stem) > 0 && strings.HasPrefix(cells[to], stem) && strings.HasPrefix(l.cells[from], stem)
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

// isUnits reports whether a line below the header gives the columns' units.
func isUnits(cells []string) bool {
	units := []string{"", "-", "s", "sec", "seconds", "ms", "v", "mv", "uv", "µv", "μv", "pa", "na", "a.u.", "au", "hz"}
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return !slices.Contains(units, strings.ToLower(strings.Trim(cell, "'"))) && !strings.ContainsAny(cell[:1], "([")
	})
}

// usualWidth returns the most common number of cells, or the most of all where
// rows are ragged, as in one triangle of a matrix.
func usualWidth(lines []line) int {
	counts := map[int]int{}
	usual, widest := 0, 1
	for _, l := range lines {
		n := len(l.cells)
		if counts[n]++; counts[n] > counts[usual] || counts[n] == counts[usual] && n > usual {
			usual = n
		}
		widest = max(widest, n)
	}
	// An edge's weight may be left out, so a third column always counts.
	if counts[usual] == 1 || usual == 2 && widest == 3 && counts[3] > 1 {
		return widest
	}
	return max(usual, 1)
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}
