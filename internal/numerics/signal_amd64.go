//go:build !purego

package numerics

import "golang.org/x/sys/cpu"

//go:generate go run -C _gen ./signal -out ../signal_amd64.s -pkg numerics
//go:generate go run -C _gen ./signal/neon ../phasor_arm64.s

//go:noescape
func firstPassAVX2(yr, yi, xr, xi, wr, wi *float64, m, vectors int)

//go:noescape
func pass2AVX2(yr, yi, xr, xi, wr, wi *float64, m, s int)

//go:noescape
func pass3AVX2(yr, yi, xr, xi, wr, wi *float64, m, s int)

//go:noescape
func pass4AVX2(yr, yi, xr, xi, wr, wi *float64, m, s int)

//go:noescape
func pass5AVX2(yr, yi, xr, xi, wr, wi *float64, m, s int)

//go:noescape
func multiplyComplexAVX2(xr, xi, wr, wi *float64, vectors int)

//go:noescape
func quantizeAVX2(a, b, c *int16, re, im *float64, vectors int, scale, nudge float32)

//go:noescape
func addWidenedAVX2(totals *int32, x *int16, vectors int)

//go:noescape
func leadsAVX2(totals *[3][4]float64, a, b *complex128, vectors int, noLag, one float64)

//go:noescape
func dotsAVX2(sums *float64, sumStride int, a, b *int16, stride, length, groups int)

//go:noescape
func dotsVNNI(sums *float64, sumStride int, a, b *int16, stride, length, groups int)

func (f *fftPass) run(y, x split) {
	w := f.twiddles
	switch {
	case !hasAVX2:
		f.runGo(y, x)
	case f.s == 1:
		firstPassAVX2(&y.re[0], &y.im[0], &x.re[0], &x.im[0], &w.re[0], &w.im[0], f.m, f.m/4)
		p := f.m - 4 // The last four butterflies, some perhaps for the second time.
		firstPassAVX2(&y.re[4*p], &y.im[4*p], &x.re[p], &x.im[p], &w.re[p], &w.im[p], f.m, 1)
	default:
		pass := [...]func(yr, yi, xr, xi, wr, wi *float64, m, s int){2: pass2AVX2, pass3AVX2, pass4AVX2, pass5AVX2}
		pass[f.radix](&y.re[0], &y.im[0], &x.re[0], &x.im[0], &w.re[0], &w.im[0], f.m, f.s)
	}
}

// inVectors returns how many of n elements AVX2 can take in whole vectors.
func inVectors(n, lanes int) int {
	if !hasAVX2 {
		return 0
	}
	return n / lanes * lanes
}

func multiplyComplex(x, by split) {
	n, done := len(x.re), inVectors(len(x.re), 4)
	if done > 0 {
		multiplyComplexAVX2(&x.re[0], &x.im[0], &by.re[0], &by.im[0], done/4)
	}
	multiplyComplexGo(x.slice(done, n), by.slice(done, n))
}

func quantize(a, b, c []int16, z split) {
	done := inVectors(len(a), 8)
	if done > 0 {
		quantizeAVX2(&a[0], &b[0], &c[0], &z.re[0], &z.im[0], done/8, phasorScale, phasorNudge)
	}
	quantizeGo(a[done:], b[done:], c[done:], z.slice(done, len(a)))
}

func addWidened(totals []int32, x []int16) {
	done := inVectors(len(x), 8)
	if done > 0 {
		addWidenedAVX2(&totals[0], &x[0], done/8)
	}
	addWidenedGo(totals[done:], x[done:])
}

func leads(a, b []complex128) (signs, sum, weight float64) {
	var totals [3][4]float64
	done := inVectors(len(a), 4)
	if done > 0 {
		leadsAVX2(&totals, &a[0], &b[0], done/4, noLag, 1)
	}
	signs, sum, weight = leadsGo(a[done:], b[done:])
	for lane := range 4 {
		signs, sum, weight = signs+totals[0][lane], sum+totals[1][lane], weight+totals[2][lane]
	}
	return signs, sum, weight
}

func hasVNNI() bool { return hasAVX512 && cpu.X86.HasAVX512VNNI }

// dotsLength is the longest row that dots may take: 64 products a lane.
func dotsLength() int {
	switch {
	case hasVNNI():
		return 64 * 16
	case hasAVX2:
		return 64 * 8
	}
	return dotsLengthGo
}

func dots(sums []float64, sumStride int, a, b []int16, stride, length, groups int) {
	switch {
	case hasVNNI():
		dotsVNNI(&sums[0], sumStride, &a[0], &b[0], stride, length, groups)
	case hasAVX2:
		dotsAVX2(&sums[0], sumStride, &a[0], &b[0], stride, length, groups)
	default:
		dotsGo(sums, sumStride, a, b, stride, length, groups)
	}
}
