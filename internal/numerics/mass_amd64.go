//go:build !purego

package numerics

//go:generate go run -C _gen ./exp -out ../mass_amd64.s -pkg numerics

//go:noescape
func freemanAVX512(dst, x, q *float64, n int)

//go:noescape
func lagStageAVX512(trial, sum, start, rates, input *float64, n int, ahead, share float64)

//go:noescape
func sumRowsAVX512(dst, matrix, shares *float64, n int)

//go:noescape
func freemanAVX2(dst, x, q *float64, n int)

//go:noescape
func lagStageAVX2(trial, sum, start, rates, input *float64, n int, ahead, share float64)

//go:noescape
func sumRowsAVX2(dst, matrix, shares *float64, n int)

func freeman(dst, x, q []float64) {
	switch {
	case hasAVX512:
		freemanAVX512(&dst[0], &x[0], &q[0], len(dst))
	case hasAVX2:
		freemanAVX2(&dst[0], &x[0], &q[0], len(dst))
	default:
		freemanGo(dst, x, q)
	}
}

func lagStage(trial, sum, start, rates, input []float64, ahead, share float64) {
	switch {
	case hasAVX512:
		lagStageAVX512(&trial[0], &sum[0], &start[0], &rates[0], &input[0], len(input), ahead, share)
	case hasAVX2:
		lagStageAVX2(&trial[0], &sum[0], &start[0], &rates[0], &input[0], len(input), ahead, share)
	default:
		lagStageGo(trial, sum, start, rates, input, ahead, share)
	}
}

func sumRows(dst, matrix, shares []float64) {
	switch {
	case hasAVX512:
		sumRowsAVX512(&dst[0], &matrix[0], &shares[0], len(dst))
	case hasAVX2:
		sumRowsAVX2(&dst[0], &matrix[0], &shares[0], len(dst))
	default:
		sumRowsGo(dst, matrix, shares)
	}
}
