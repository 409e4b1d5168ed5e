package numerics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"pgregory.net/rapid"
)

// randomMatrix has values in the gaps between its rows too, so a stray write shows.
func randomMatrix(rng *rand.Rand, rows, cols, gap int, transposed bool) Matrix {
	if transposed {
		rows, cols = cols, rows
	}
	m := NewMatrix(rows+1, cols+gap)
	for i := range m.Data {
		m.Data[i] = 2*rng.Float32() - 1
	}
	m.Rows, m.Cols = rows, cols
	return m
}

func (m Matrix) clone() Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

func checkClose(t rapid.TB, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("value %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func checkGemm(t rapid.TB, form Form, rows, cols, depth, gap int, beta float32) {
	rng := rand.New(rand.NewPCG(1, 2))
	a, b := randomMatrix(rng, rows, depth, gap, form&AtB != 0), randomMatrix(rng, depth, cols, gap, form&ABt != 0)
	got := randomMatrix(rng, rows, cols, gap, false)
	want := got.clone()
	Gemm(form, 0.5, a, b, beta, got)

	flag := map[bool]blas.Transpose{false: blas.NoTrans, true: blas.Trans}
	blas32.Implementation().Sgemm(flag[form&AtB != 0], flag[form&ABt != 0], rows, cols, depth,
		0.5, a.Data, a.Stride, b.Data, b.Stride, beta, want.Data, want.Stride)
	checkClose(t, got.Data, want.Data, 1e-4)
}

func TestGemmMatchesGonum(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		for rows := 1; rows <= tileRows; rows++ {
			for cols := 1; cols <= 65; cols++ {
				checkGemm(t, AB, rows, cols, 5, 1, 2)
			}
		}
		for form := range AtBt + 1 {
			checkGemm(t, form, fewRows+3, blockCols+9, blockDepth+1, 0, 1)
		}
		rapid.Check(t, func(t *rapid.T) {
			size := rapid.IntRange(0, 80)
			checkGemm(t, Form(rapid.IntRange(0, 3).Draw(t, "form")), size.Draw(t, "rows"), size.Draw(t, "cols"), size.Draw(t, "depth"),
				rapid.IntRange(1, 9).Draw(t, "gap"), rapid.SampledFrom([]float32{0, 1, -2}).Draw(t, "beta"))
		})
	})
}

func TestGemmIgnoresOldValuesAtBetaZero(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		c := AsMatrix(1, 1, []float32{float32(math.NaN())})
		Gemm(AB, 1, AsMatrix(1, 2, []float32{1, 2}), AsMatrix(2, 1, []float32{3, 4}), 0, c)
		checkClose(t, c.Data, []float32{11}, 0)
	})
}

func TestParallelGemmGivesTheSameBytes(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, shape := range [][3]int{
			{pieceRows + 7, blockCols + 5, blockDepth + 3}, {20, 100, 945}, {20, 944, 100}, {945, 100, 20}, {105, 105, 105}, {80, 80, 1290}, {1, 9, 200_000},
		} {
			for form := range AtBt + 1 {
				rows, cols, depth, alpha := shape[0], shape[1], shape[2], []float32{1, 0.3}[form%2]
				a, b := randomMatrix(rng, rows, depth, 0, form&AtB != 0), randomMatrix(rng, depth, cols, 0, form&ABt != 0)
				got := randomMatrix(rng, rows, cols, 1, false)
				want := got.clone()
				Gemm(form, alpha, a, b, 0.7, want)
				if err := ParallelGemm(t.Context(), form, alpha, a, b, 0.7, got); err != nil {
					t.Fatal(err)
				}
				checkClose(t, got.Data, want.Data, 0)
			}
		}
	})
}

func TestTransposeMatchesItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for rows := range 20 {
		for cols := range 20 {
			src, got := randomMatrix(rng, rows, cols, 1, false), randomMatrix(rng, cols, rows, 2, false)
			want := got.clone()
			Transpose(got, src)
			transposeGo(want, src)
			checkClose(t, got.Data, want.Data, 0)
		}
	}
}
