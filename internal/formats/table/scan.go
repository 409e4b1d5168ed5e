package table

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// blockSize keeps a block, and the values parsed from it, in the cache.
const blockSize = 256 << 10

// block is a run of whole lines.
type block struct {
	from, to int64
	// row and line are the numbers of its first row and its first line.
	row, line int
}

// index cuts the data into blocks and counts their rows, so that each row can
// be parsed straight into its place.
func (t *Table) index(ctx context.Context, first line) error {
	if err := t.cut(first.offset); err != nil {
		return err
	}
	counts := make([][3]int, len(t.blocks)) // lines of each kind
	err := t.eachBlock(ctx, "counting rows", func() func(int, []byte) error {
		return func(i int, text []byte) error {
			var count [3]int
			if t.startsWithDigits(text) {
				count[content], text = 1+bytes.Count(text[:len(text)-1], []byte{t.newline}), nil
			}
			for len(text) > 0 {
				var l []byte
				l, text = t.nextLine(text)
				count[classify(l)]++
			}
			counts[i] = count
			return nil
		}
	})
	number, comments := first.number, 0
	for i, count := range counts {
		t.blocks[i].row, t.blocks[i].line = t.Rows, number
		t.Rows += count[content]
		comments += count[comment]
		number += count[content] + count[empty] + count[comment]
	}
	if skipped := number - first.number - t.Rows; skipped > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Skipped lines among or after the data: %d empty, %d of comment.", skipped-comments, comments))
	}
	return err
}

// startsWithDigits reports whether every line begins with a digit, which
// spares a look at each of many short lines. It tests eight bytes at a time.
func (t *Table) startsWithDigits(text []byte) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	newlines := ones * uint64(t.newline)
	isDigit := func(c byte) bool { return c-'0' < 10 }
	if !isDigit(text[0]) {
		return false
	}
	for ; len(text) > 8; text = text[8:] {
		// Either test can carry into the next byte, and then errs towards false.
		x, next := binary.LittleEndian.Uint64(text)^newlines, binary.LittleEndian.Uint64(text[1:])^ones*'0'
		if (x-ones)&^x&(next+ones*0x76|next)&tops != 0 {
			return false
		}
	}
	for i := 1; i < len(text); i++ {
		if text[i-1] == t.newline && !isDigit(text[i]) {
			return false
		}
	}
	return true
}

func (t *Table) cut(from int64) error {
	window := make([]byte, 4096)
	for from < t.src.Size() {
		to := from + blockSize
		for found := false; !found && to < t.src.Size(); {
			n, err := t.src.ReadAt(window, to)
			if n == 0 {
				return err
			}
			if i := bytes.IndexByte(window[:n], t.newline); i >= 0 {
				n, found = i+1, true
			}
			if to += int64(n); to-from > maxLine+blockSize {
				return errLongLine
			}
		}
		t.blocks = append(t.blocks, block{from: from, to: min(to, t.src.Size())})
		from = to
	}
	return nil
}

func (t *Table) nextLine(text []byte) (line, rest []byte) {
	if i := bytes.IndexByte(text, t.newline); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, nil
}

// eachBlock passes each block's text to one of several workers, and returns
// the error of the earliest block that has one.
func (t *Table) eachBlock(ctx context.Context, label string, worker func() func(i int, text []byte) error) error {
	task := progress.Start(ctx, label, len(t.blocks))
	defer task.End()
	type scratch struct {
		text []byte
		do   func(int, []byte) error
	}
	failures := make([]error, len(t.blocks))
	err := parallel.Each(ctx, len(t.blocks), func() *scratch { return &scratch{do: worker()} }, func(s *scratch, i int) error {
		defer task.Add(1)
		size := int(t.blocks[i].to - t.blocks[i].from)
		s.text = slices.Grow(s.text[:0], size)[:size]
		if _, err := t.src.ReadAt(s.text, t.blocks[i].from); err != nil {
			return err
		}
		failures[i] = s.do(i, s.text)
		return failures[i]
	})
	for _, failure := range failures {
		if failure != nil {
			return failure
		}
	}
	return err
}

// Row is one row of data, valid during one call of a visitor.
type Row struct {
	// Index counts rows of data from 0, and Line lines of the file from 1.
	Index, Line int

	table *Table
	// text starts with the row, of length bytes, and goes on to the end of its block.
	text   []byte
	length int
	// rest is the text after the row, and end the index that the next block starts with.
	rest  []byte
	end   int
	cells [][]byte
	_     [64]byte // keeps two workers' rows off one cache line
}

// Scan passes every row to a visitor, in no fixed order. It calls visitor once
// for each core. Errors are given their line.
func (t *Table) Scan(ctx context.Context, visitor func() func(*Row) error) error {
	return t.eachBlock(ctx, "reading rows", func() func(int, []byte) error {
		visit, row := visitor(), &Row{table: t}
		return func(i int, text []byte) error {
			row.Index, row.Line, row.end, row.rest = t.blocks[i].row, t.blocks[i].line, t.Rows, text
			if i+1 < len(t.blocks) {
				row.end = t.blocks[i+1].row
			}
			for ; len(row.rest) > 0; row.Line++ {
				l, rest := t.nextLine(row.rest)
				row.text, row.length, row.rest = row.rest, len(l), rest
				if classify(l) != content {
					continue
				}
				if row.Index == row.end {
					return errors.New("the file changed while it was being read")
				}
				if err := visit(row); err != nil {
					return fmt.Errorf("line %d: %w", row.Line, err)
				}
				row.Index++
			}
			return nil
		}
	})
}

// Line returns the line of the file that holds a row of data. It reads the file again.
func (t *Table) Line(ctx context.Context, index int) (line int) {
	_ = t.Scan(ctx, func() func(*Row) error {
		return func(row *Row) error {
			if row.Index == index {
				line = row.Line
			}
			return nil
		}
	})
	return line
}

// Cells returns the row's cells, as many as the table is wide.
func (r *Row) Cells() ([][]byte, error) {
	t := r.table
	cells, err := t.split(r.cells[:0], r.text[:r.length])
	found, used := len(cells), 0
	for _, cell := range cells {
		used += min(len(cell), 1)
	}
	for len(cells) < t.Width || t.keep != nil && len(cells) <= t.keep[t.Width-1] {
		cells = append(cells, nil)
	}
	if r.cells = cells; t.keep != nil {
		cells = pick(cells, t.keep)
	}
	for _, cell := range cells[:t.Width] {
		used -= min(len(cell), 1)
	}
	if err == nil && used > 0 {
		err = fmt.Errorf("it has %d cells, with values outside the %d columns of the other rows", found, t.Width)
	}
	return cells[:t.Width], err
}

// Plain is the quick way to read a row: it fills values, one a column, and
// reports whether every cell was a plain decimal number. If not, use [Row.Cells].
func (r *Row) Plain(values []float64) bool {
	t, text, i := r.table, r.text, 0
	if t.keep != nil && t.keep[t.Width-1] != t.Width-1 || t.point == t.Delimiter {
		return false
	}
	for c := range values {
		if c > 0 {
			if i >= r.length || text[i] != t.Delimiter && (t.Delimiter != Spaces || text[i] != '\t') {
				return false
			}
			i++
		}
		for i < r.length && text[i] == ' ' {
			i++
		}
		if values[c], i = decimal(text, i, t.point); i == 0 {
			return false
		}
	}
	for i < r.length && (isSpace(text[i]) || text[i] == t.Delimiter) {
		i++
	}
	return i == r.length
}
