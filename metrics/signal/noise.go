package signal

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// WhiteNoise returns n independent Gaussian samples of mean 0 and SD 1.
func WhiteNoise(n int, rng *rand.Rand) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return x
}

// AR1Noise returns n samples of the stationary process x(t) = phi x(t-1) + e(t),
// where e is Gaussian and scaled to give x an SD of 1. It needs |phi| < 1.
func AR1Noise(n int, phi float64, rng *rand.Rand) []float64 {
	x := WhiteNoise(n, rng)
	scale := math.Sqrt(1 - phi*phi)
	for i := 1; i < n; i++ {
		x[i] = phi*x[i-1] + scale*x[i]
	}
	return x
}

// PowerLawNoise returns n samples of Gaussian noise of mean 0 and SD 1 whose
// power falls as 1/f^exponent: 0 is white, 1 pink and 2 brown (Timmer and König
// 1995, Astron. Astrophys. 300, 707). Fewer than 2 samples are all 0.
func PowerLawNoise(n int, exponent float64, rng *rand.Rand) []float64 {
	if n < 2 {
		return make([]float64, n)
	}
	re, im := transform(WhiteNoise(n, rng), n)
	re[0] = 0
	for k := 1; k < n; k++ {
		gain := math.Pow(float64(min(k, n-k)), -exponent/2)
		re[k], im[k] = gain*re[k], gain*im[k]
	}
	x := invert(re, im)
	floats.Scale(math.Sqrt(float64(n))/floats.Norm(x, 2), x)
	return x
}

// RandomWalk returns the running sum of n samples of [WhiteNoise].
func RandomWalk(n int, rng *rand.Rand) []float64 {
	x := WhiteNoise(n, rng)
	return floats.CumSum(x, x)
}
