package numerics

import (
	"gonum.org/v1/gonum/blas/blas32"

	"bionic/internal/parallel"
)

// inHalves cuts the product's longest side in two. The products of a training step
// then leave each core the same half of the weights, which stays in its cache.
func (p product) inHalves() {
	rows, cols := p.c.Rows, p.c.Cols
	half := (max(rows, cols) + 16) / 32 * 16
	switch {
	case p.depth > max(rows, cols, blockDepth) && p.alpha == 1: // Any other factor may be fused with the sum.
		p.inHalvesOfDepth()
	case rows > cols:
		parallel.Both(func() { p.block(0, 0, half, cols) }, func() { p.block(half, 0, rows-half, cols) })
	default:
		parallel.Both(func() { p.block(0, 0, rows, half) }, func() { p.block(0, half, rows, cols-half) })
	}
}

// inHalvesOfDepth keeps the terms of the later blocks apart, and adds them in the usual order.
func (p product) inHalvesOfDepth() {
	buffer := packings.Get().(*[blockDepth * blockCols]float32)
	defer packings.Put(buffer)
	rows, cols, blocks := p.c.Rows, p.c.Cols, (p.depth+blockDepth-1)/blockDepth
	later := min(blocks/2, len(buffer)/(rows*cols))
	half := (blocks - later) * blockDepth
	term := func(n int) Matrix { return AsMatrix(rows, cols, buffer[n*rows*cols:]) }
	parallel.Both(func() { p.along(0, half, p.beta, p.c) }, func() {
		for n := range later {
			p.along(half+n*blockDepth, half+(n+1)*blockDepth, 0, term(n))
		}
	})
	for n := range later {
		for i := range rows {
			blas32.Implementation().Saxpy(cols, 1, term(n).Row(i), 1, p.c.Row(i), 1)
		}
	}
}

// along sets c to the product over a part of the shared dimension, plus beta·c.
func (p product) along(from, to int, beta float32, c Matrix) {
	p.first, p.depth, p.beta, p.c = from, min(to, p.depth), beta, c
	p.block(0, 0, c.Rows, c.Cols)
}
