package numerics

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLeadsAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var a, b []complex128
	for n := range 70 {
		signs, sum, weight := Leads(a, b)
		wantSigns, wantSum, wantWeight := leadsGo(a, b)
		if signs != wantSigns || math.Abs(sum-wantSum) > 1e-12 || math.Abs(weight-wantWeight) > 1e-12 {
			t.Errorf("%d values: got %v, %v and %v; want %v, %v and %v", n, signs, sum, weight, wantSigns, wantSum, wantWeight)
		}
		draw := func() complex128 { return complex(rng.NormFloat64(), rng.NormFloat64()) }
		z := draw()
		a, b = append(a, z), append(b, []complex128{draw(), draw(), 0.3 * z, -z, 0}[n%5])
	}
}
