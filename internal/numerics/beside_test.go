package numerics

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// beside times a routine next to what would be used without it: gonum, or its plain Go twin.
func beside(b *testing.B, name, otherName string, ours, other func()) {
	for i, f := range []func(){ours, other} {
		b.Run(name+"/"+[]string{"ours", otherName}[i], func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	}
}

func BenchmarkBesideGonum(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1024, 10000, 10007, 1 << 18} {
		x, plan, z := newSplit(n), fourier.NewCmplxFFT(n), make([]complex128, n)
		beside(b, fmt.Sprint("FFT/", n), "gonum", func() { FFT(x.re, x.im) }, func() { plan.Coefficients(z, z) })
	}
	beside(b, "Eigenvalues/500", "gonum", func() { _, _ = Eigenvalues(b.Context(), upperRows(randomSymmetric(500, 500))) },
		func() { new(mat.EigenSym).Factorize(randomSymmetric(500, 500), false) })
	flag := map[bool]blas.Transpose{false: blas.NoTrans, true: blas.Trans}
	for _, size := range [][3]int{{20, 100, 944}, {512, 512, 512}} {
		for form, name := range []string{"AB", "AtB", "ABt"} {
			form, rows, cols, depth := Form(form), size[0], size[1], size[2]
			x, y, c := randomMatrix(rng, rows, depth, 0, form == AtB), randomMatrix(rng, depth, cols, 0, form == ABt), NewMatrix(rows, cols)
			beside(b, fmt.Sprintf("Gemm/%s/%dx%dx%d", name, rows, cols, depth), "gonum", func() { Gemm(form, 1, x, y, 0, c) }, func() {
				blas32.Implementation().Sgemm(flag[form == AtB], flag[form == ABt], rows, cols, depth, 1, x.Data, x.Stride, y.Data, y.Stride, 0, c.Data, c.Stride)
			})
		}
	}
}

func BenchmarkBesideGo(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	twin := func(name string, ours, plain func()) { beside(b, name, "Go", ours, plain) }

	const n = 1024
	in, out := randomMatrix(rng, 1, n, 0, false).Data, make([]float32, n)
	fresh := func() []float32 { copy(out, in); return out }
	twin("Sigmoid", func() { Sigmoid(fresh()) }, func() { sigmoidGo(fresh()) })
	twin("SigmoidBack", func() { SigmoidBack(fresh(), in) }, func() { sigmoidBackGo(fresh(), in) })
	twin("Softmax", func() { softmax(fresh()) }, func() { softmaxGo(fresh()) })
	wide, tall := NewMatrix(100, 944), NewMatrix(944, 100)
	twin("Transpose", func() { transpose(tall, wide) }, func() { transposeGo(tall, wide) })

	c := newConvCase(44, 54, 6, 16)
	pooled, gradient, delta := &Pooled{Values: make([]float32, c.OutSize())}, make([]float32, c.GradientSize()), make([]float32, c.InSize())
	c.Forward(pooled, c.in)
	twin("ConvForward", func() { c.forward(pooled, c.in) }, func() { c.forwardGo(pooled, c.in) })
	twin("ConvBackward", func() { c.Backward(gradient, delta, c.in, pooled, c.delta) }, func() { c.backwardGo(gradient, delta, c.in, pooled, c.delta) })

	const masses = 136
	ramp := func(n int) []float64 { return floats.Span(make([]float64, n), -3, 3) }
	dst, x, q, matrix := ramp(masses), ramp(masses), slices.Repeat([]float64{5}, masses), ramp(masses*masses)
	trial, sum, start, rates := ramp(2*masses), ramp(2*masses), ramp(2*masses), ramp(2*masses)
	twin("Freeman", func() { Freeman(dst, x, q) }, func() { freemanGo(dst, x, q) })
	twin("SumRows", func() { SumRows(dst, matrix, x) }, func() { sumRowsGo(dst, matrix, x) })
	twin("LagStage", func() { LagStage(trial, sum, start, rates, x, 0.1, 0.1) }, func() { lagStageGo(trial, sum, start, rates, x, 0.1, 0.1) })

	z, u, v := split{ramp(n), ramp(n)}, slices.Repeat([]complex128{1 + 2i}, n), slices.Repeat([]complex128{2 + 1i}, n)
	rows, totals, sums := make([]int16, 16*n), make([]int32, n), make([]float64, 4*16)
	twin("Leads", func() { Leads(u, v) }, func() { leadsGo(u, v) })
	re, im, both := rows[:n], rows[n:2*n], rows[2*n:3*n]
	twin("Quantize", func() { quantize(re, im, both, z) }, func() { quantizeGo(re, im, both, z) })
	twin("AddWidened", func() { addWidened(totals, rows[:n]) }, func() { addWidenedGo(totals, rows[:n]) })
	twin("Dots", func() { dots(sums, 16, rows, rows, n, n, 4) }, func() { dotsGo(sums, 16, rows, rows, n, n, 4) })

	counts := make([]uint8, 2*n)
	twin("AddBytes", func() { AddBytes(counts[:n], counts[n:]) }, func() { addBytesGo(counts[:n], counts[n:]) })

	next, seen, frontier, starts, from := make([]Set, n), make([]Set, n), make([]Set, n), make([]int, n+1), make([]int32, 16*n)
	for i := range from {
		from[i], starts[i/16+1] = rng.Int32N(n/4), i+1
	}
	twin("Spread", func() { Spread(next, seen, frontier, starts, from) }, func() { spreadGo(next, seen, frontier, starts, from) })
	twin("Common", func() { Common(seen[:4], frontier, 4, from) }, func() { commonGo(seen[:4], frontier, 4, from) })
}
