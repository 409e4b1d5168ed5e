package numerics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// The last value of each buffer is a guard, which must come through unchanged.
func TestActivationsMatchTheirFormulas(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for n := range 50 {
			x := make([]float32, n+1)
			sum := 0.0
			for i := range n {
				x[i] = 28*rng.Float32() - 29
				sum += math.Exp(float64(x[i]))
			}
			x[n] = 7
			check := func(name string, apply func([]float32), formula func(x float64) float64) {
				got := slices.Clone(x)
				apply(got[:n])
				for i, v := range x[:n] {
					if want := formula(float64(v)); !(math.Abs(float64(got[i])/want-1) < 3e-6) {
						t.Fatalf("%s of %v is %v, want %v", name, v, got[i], want)
					}
				}
				checkClose(t, got[n:], x[n:], 0)
			}
			check("Sigmoid", Sigmoid, func(x float64) float64 { return 1 / (1 + math.Exp(-x)) })
			check("SigmoidBack", func(d []float32) { SigmoidBack(d, x) }, func(x float64) float64 { return x * x * (1 - x) })
			check("Softmax", func(x []float32) { Softmax(AsMatrix(1, n, x)) }, func(x float64) float64 { return math.Exp(x) / sum })
		}
	})
}

func TestActivationsAtTheExtremes(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		x := []float32{-1e30, 0, 2, 1e30, float32(math.NaN())}
		Sigmoid(x)
		checkClose(t, x, []float32{0, 0.5, 0.8807971, 1}, 1e-7)
		if !math.IsNaN(float64(x[4])) {
			t.Errorf("Sigmoid turned NaN into %v", x[4])
		}
		x = []float32{1e30, -1e30, 1e30}
		Softmax(AsMatrix(1, 3, x))
		checkClose(t, x, []float32{0.5, 0, 0.5}, 1e-7)
	})
}
