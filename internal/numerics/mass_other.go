//go:build !amd64 || purego

package numerics

func freeman(dst, x, q []float64) { freemanGo(dst, x, q) }

func lagStage(trial, sum, start, rates, input []float64, ahead, share float64) {
	lagStageGo(trial, sum, start, rates, input, ahead, share)
}

func sumRows(dst, matrix, shares []float64) { sumRowsGo(dst, matrix, shares) }
