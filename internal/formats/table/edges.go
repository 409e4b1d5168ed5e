package table

import (
	"encoding/binary"

	"bionic/metrics"
)

// Edges is the quickest way to read a plain edge list: two whole numbers under
// limit and, in a table of three columns, a weight. It parses this row and those
// that follow, for as long as they are that plain, into their places in edges.
// If it returns true, the row has moved on to the last of them.
func (r *Row) Edges(edges []metrics.Edge, limit uint64) bool {
	t, text := r.table, r.text
	if t.keep != nil || t.Width > 3 || t.newline != '\n' || t.point == t.Delimiter {
		return false
	}
	gap, otherGap, weighted := t.Delimiter, t.Delimiter, t.Width == 3
	if gap == Spaces {
		otherGap = '\t'
	}
	edges = edges[r.Index:r.end]
	n, done := 0, 0
	for ; n < len(edges) && done+maxPair <= len(text); n++ {
		from, i := whole(text, done)
		if from >= limit || text[i] != gap && text[i] != otherGap {
			break
		}
		to, i := whole(text, i+1)
		weight := 1.0
		if weighted && (text[i] == gap || text[i] == otherGap) {
			weight, i = decimal(text, i+1, t.point)
		} else if weighted {
			break
		}
		if i+1 < len(text) && text[i] == '\r' {
			i++
		}
		if to >= limit || i == 0 || i == len(text) || text[i] != '\n' {
			break
		}
		edges[n], done = metrics.Edge{From: int32(from), To: int32(to), Weight: weight}, i+1
	}
	if n > 0 {
		r.Index, r.Line, r.rest = r.Index+n-1, r.Line+n-1, text[done:]
	}
	return n > 0
}

// maxPair is more than two numbers of eight digits take, with their delimiters.
const maxPair = 20

// whole parses up to eight digits at text[i:i+8], and returns where they end.
// Without any, the value is over every limit.
func whole(text []byte, i int) (value uint64, end int) {
	value, n := leadingDigits(binary.LittleEndian.Uint64(text[i:]))
	return value | uint64(n-1)&(1<<63), i + n
}
