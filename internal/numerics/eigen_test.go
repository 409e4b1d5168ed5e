package numerics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// randomSymmetric is zero outside its first rows and columns.
func randomSymmetric(n, filled int) *mat.SymDense {
	rng, m := rand.New(rand.NewPCG(uint64(n), 1)), mat.NewSymDense(n, nil)
	for i := range filled {
		for j := i; j < filled; j++ {
			m.SetSym(i, j, rng.NormFloat64())
		}
	}
	return m
}

func upperRows(m *mat.SymDense) (rows [][]float64) {
	for i, row := range slices.Collect(slices.Chunk(m.RawSymmetric().Data, m.SymmetricDim())) {
		rows = append(rows, row[i:])
	}
	return rows
}

func TestEigenvaluesMatchGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 60).Draw(t, "size")
		m := randomSymmetric(n, rapid.IntRange(0, n).Draw(t, "filled"))
		var want mat.EigenSym
		want.Factorize(m, false)
		if got, err := Eigenvalues(t.Context(), upperRows(m)); err != nil || !floats.EqualApprox(got, want.Values(nil), 1e-12) {
			t.Fatalf("got %v and %v, want %v", got, err, want.Values(nil))
		}
	})
}
