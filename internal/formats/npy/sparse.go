package npy

import (
	"context"
	"errors"
	"fmt"

	"bionic/internal/formats/array"
)

// JoinSparse returns the one matrix that scipy.sparse.save_npz stored as
// several arrays, and any other arrays as they are.
func JoinSparse(ctx context.Context, arrays []*array.Array) []*array.Array {
	format, shape := array.Find(arrays, "format"), array.Find(arrays, "shape")
	if format == nil || format.Text == nil || shape == nil || shape.Len() != 2 {
		return arrays
	}
	layout, _ := format.Text()
	size, err := shape.Floats(ctx)
	if err != nil || len(layout) != 1 || !(size[0] >= 0 && size[1] >= 0 && size[0]+size[1] < 1<<53) {
		return arrays
	}
	matrix := &array.Array{Name: "sparse " + layout[0], Shape: []int{int(size[0]), int(size[1])}}
	matrix.Sparse = func(ctx context.Context) (*array.Entries, error) {
		parts := map[string][]float64{}
		for _, name := range []string{"data", "indices", "indptr", "row", "col", "coords", "offsets"} {
			if a := array.Find(arrays, name); a != nil {
				var err error
				if parts[name], err = a.Floats(ctx); err != nil {
					return nil, err
				}
			}
		}
		return entries(layout[0], parts, size[0])
	}
	return []*array.Array{matrix}
}

func entries(layout string, parts map[string][]float64, rows float64) (e *array.Entries, err error) {
	e = &array.Entries{Values: parts["data"]}
	switch layout {
	case "csr":
		e.Columns = parts["indices"]
		e.Rows, err = array.Expand(parts["indptr"], len(e.Values))
	case "csc":
		e.Rows = parts["indices"]
		e.Columns, err = array.Expand(parts["indptr"], len(e.Values))
	case "coo":
		e.Rows, e.Columns = parts["row"], parts["col"]
		if both := parts["coords"]; both != nil {
			e.Rows, e.Columns = both[:len(both)/2], both[len(both)/2:]
		}
	case "dia":
		e = diagonals(e.Values, parts["offsets"], rows)
	default:
		return nil, fmt.Errorf("scipy's %q layout is not read; save matrix.tocsr()", layout)
	}
	if err == nil && (len(e.Rows) != len(e.Values) || len(e.Columns) != len(e.Values)) {
		err = errors.New("the parts of the sparse matrix differ in length; the file is damaged")
	}
	return e, err
}

// diagonals lists the entries of a square matrix whose data[k][j] lies in
// column j of the diagonal offsets[k].
func diagonals(data, offsets []float64, n float64) *array.Entries {
	e := new(array.Entries)
	for k, offset := range offsets {
		length := len(data) / len(offsets)
		for j, value := range data[k*length : (k+1)*length] {
			if column := float64(j); column-offset >= 0 && column-offset < n && column < n {
				e.Rows, e.Columns, e.Values = append(e.Rows, column-offset), append(e.Columns, column), append(e.Values, value)
			}
		}
	}
	return e
}
