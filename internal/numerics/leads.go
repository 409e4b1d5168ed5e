package numerics

import "math"

// noLag is the lag, in radians, below which rounding would decide which signal leads.
const noLag = 1e-9

// Leads sums, over the products X = a conj(b) that have a lag, the sign of Im X,
// Im X and |Im X|. These make the phase lag indices.
func Leads(a, b []complex128) (signs, sum, weight float64) { return leads(a, b[:len(a)]) }

func leadsGo(a, b []complex128) (signs, sum, weight float64) {
	for t, z := range b {
		if x := a[t] * complex(real(z), -imag(z)); math.Abs(imag(x)) > noLag*math.Abs(real(x)) {
			signs += math.Copysign(1, imag(x))
			sum += imag(x)
			weight += math.Abs(imag(x))
		}
	}
	return signs, sum, weight
}
