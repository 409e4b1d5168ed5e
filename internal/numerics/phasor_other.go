//go:build !(amd64 || arm64) || purego

package numerics

func dotsLength() int { return dotsLengthGo }

func dots(sums []float64, sumStride int, a, b []int16, stride, length, groups int) {
	dotsGo(sums, sumStride, a, b, stride, length, groups)
}
