package numerics

import (
	"math"
	"math/cmplx"
)

// convolution convolves arrays of one length with a fixed kernel, through
// transforms of a fast length.
type convolution struct {
	fft      *stockham
	response split
}

// newConvolution prepares y(t) = Σ_u kernel(t-u) x(u), for t and u below n. The
// size must be fast, and at least 2n-1 unless the kernel has that period.
func newConvolution(n, size int, kernel func(lag int) complex128) *convolution {
	c := &convolution{stockhams.get(size, newStockham), newSplit(size)}
	for lag := max(1-n, n-size); lag < n; lag++ {
		c.response.set((lag+size)%size, scaled(1/float64(size), kernel(lag)))
	}
	c.fft.transform(c.response)
	return c
}

func (c *convolution) apply(x split) {
	padded := x
	if len(x.re) < len(c.response.re) {
		spare := c.fft.spare.Get().(*split)
		defer c.fft.spare.Put(spare)
		defer x.fill(*spare)
		padded = *spare
		padded.fill(x)
	}
	c.fft.transform(padded)
	multiplyComplex(padded, c.response)
	c.fft.transform(split{padded.im, padded.re})
}

// chirp transforms a length that is not fast. As 2kt = k² + t² - (k-t)², the
// transform is a convolution between two multiplications (Bluestein 1970).
type chirp struct {
	factors     split
	convolution *convolution
}

func newChirp(n int) *chirp {
	factors := newSplit(n)
	for t := range n {
		factors.set(t, turn(t*t%(2*n), 2*n))
	}
	kernel := func(lag int) complex128 { return cmplx.Conj(factors.at(max(lag, -lag))) }
	return &chirp{factors, newConvolution(n, FastLength(2*n-1), kernel)}
}

func (c *chirp) transform(x split) {
	multiplyComplex(x, c.factors)
	c.convolution.apply(x)
	multiplyComplex(x, c.factors)
}

// Hilbert replaces each of two real series of one length by its circular Hilbert
// transform. Two cost no more than one, but they share their rounding errors,
// so they should be of like size. It is safe for concurrent use.
func Hilbert(a, b []float64) {
	if len(a) > 0 {
		hilberts.get(len(a), newHilbert).apply(split{a, b[:len(a)]})
	}
}

func newHilbert(n int) *convolution {
	size := n
	if size != FastLength(n) {
		size = FastLength(2*n - 1)
	}
	// The kernel is the inverse transform of -i sign(frequency), in closed form.
	return newConvolution(n, size, func(lag int) complex128 {
		lag = (lag+n+n/2)%n - n/2 // The nearest lag to 0 is the most exact.
		angle, weight := math.Pi*float64(lag)/float64(n), 0.0
		switch odd := lag%2 != 0; {
		case n%2 == 0 && odd:
			weight = 2 / math.Tan(angle)
		case odd:
			weight = 1 / math.Tan(angle/2)
		case n%2 != 0:
			weight = -math.Tan(angle / 2)
		}
		return complex(weight/float64(n), 0)
	})
}
