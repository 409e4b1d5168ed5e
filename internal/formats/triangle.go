package formats

import (
	"errors"
	"slices"

	"bionic/internal/formats/table"
)

// triangle says where the cells of a table belong in a matrix of n nodes, of
// which it holds one triangle and no labels.
type triangle struct {
	n int
	// down is added to each row, and slant times the row to each column.
	down, slant int32
}

// findTriangle knows a triangle by its rows, each of which is a cell longer or
// shorter than the last. Without its diagonal, one row is empty and was skipped.
func (r *reader) findTriangle(t *table.Table) (shape triangle, found bool, err error) {
	spans := func(span func(row int) (from, to int)) bool {
		for i, row := range t.Sample {
			from, to := span(i)
			for c, cell := range row {
				if (cell != "") != (from <= c && c < to) || cell != "" && !t.IsNumber(cell) {
					return false
				}
			}
		}
		return true
	}
	diagonal := func(column func(row int) int) (constant bool) {
		cells := make([]string, len(t.Sample))
		for i, row := range t.Sample {
			cells[i] = row[column(i)]
		}
		return len(slices.Compact(cells)) == 1
	}
	constant := true
	switch shape.n = t.Rows; {
	case t.Header != nil || t.Rows < 3 || t.Width < t.Rows || t.Width > t.Rows+1 || r.Want == Traces:
		return shape, false, nil
	case spans(func(i int) (int, int) { return i + 1, t.Rows + 1 }):
		shape.n++
	case spans(func(i int) (int, int) { return 0, t.Rows - i }):
		shape.slant, constant = 1, diagonal(func(int) int { return 0 })
	case !spans(func(i int) (int, int) { return 0, i + 1 }):
		return shape, false, nil
	case t.Ragged:
		constant = diagonal(func(i int) int { return i })
	case t.Width > t.Rows && !diagonal(func(i int) int { return i }):
		shape.n, shape.down = t.Width, 1
	}
	if !constant && r.As != "matrix" {
		err = errors.New("the rows are one triangle of a matrix, with self-loops or without its diagonal; if the diagonal is there say so with --as matrix, and otherwise add it")
	}
	return shape, true, err
}
