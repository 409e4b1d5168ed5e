//go:build !purego

package numerics

//go:noescape
func dotsNEON(sums *float64, sumStride int, a, b *int16, stride, length, groups int)

// dotsLength is the longest row that dots may take: 64 products a lane.
func dotsLength() int { return 64 * 4 }

func dots(sums []float64, sumStride int, a, b []int16, stride, length, groups int) {
	dotsNEON(&sums[0], sumStride, &a[0], &b[0], stride, length, groups)
}
