package numerics

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// PadMasses rounds n up to a length that [Freeman], [LagStage] and [SumRows] take.
func PadMasses(n int) int { return (n + 7) &^ 7 }

func mustBePadded(n int) {
	if n == 0 || n != PadMasses(n) {
		panic("numerics: a length is not padded")
	}
}

// Freeman sets dst to Freeman's asymmetric sigmoid of x, with ceilings q > 0:
//
//	max(−1, q·(1 − exp(−(exp(x) − 1)/q))).
func Freeman(dst, x, q []float64) {
	mustBePadded(len(dst))
	freeman(dst, x[:len(dst)], q[:len(dst)])
}

func freemanGo(dst, x, q []float64) {
	for i := range dst {
		dst[i] = max(-1, q[i]*(1-math.Exp((1-math.Exp(x[i]))/q[i])))
	}
}

// LagStage takes one Runge-Kutta stage of second-order lags,
//
//	x' = v,  v' = stiffness·(input − x) − damping·v.
//
// With f the slope at trial, it adds share·f to sum and sets trial to
// start + ahead·f. Trial, sum and start hold every x and then every v, and rates
// every stiffness and then every damping.
func LagStage(trial, sum, start, rates, input []float64, ahead, share float64) {
	mustBePadded(len(input))
	n := 2 * len(input)
	lagStage(trial[:n], sum[:n], start[:n], rates[:n], input, ahead, share)
}

func lagStageGo(trial, sum, start, rates, input []float64, ahead, share float64) {
	for x, u := range input {
		v := x + len(input)
		dx, dv := trial[v], rates[x]*(u-trial[x])-rates[v]*trial[v]
		trial[x], trial[v] = start[x]+ahead*dx, start[v]+ahead*dv
		sum[x] += share * dx
		sum[v] += share * dv
	}
}

// SumRows sets dst to the sum of a square matrix's rows, each times its share.
func SumRows(dst, matrix, shares []float64) {
	n := len(dst)
	mustBePadded(n)
	sumRows(dst, matrix[:n*n], shares[:n])
}

func sumRowsGo(dst, matrix, shares []float64) {
	clear(dst)
	for i, share := range shares {
		floats.AddScaled(dst, share, matrix[i*len(dst):][:len(dst)])
	}
}
