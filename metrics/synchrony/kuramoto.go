package synchrony

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// Kuramoto is a set of noisy oscillators, each pulled by all the others,
//
//	dθᵢ = (ωᵢ + K/N Σⱼ sin(θⱼ - θᵢ)) dt + √(2D) dWᵢ.
//
// The ωᵢ are the quantiles of a Lorentzian of half-width γ. Many such oscillators
// lock above the coupling 2(γ + D) (Sakaguchi 1988, Prog. Theor. Phys. 79, 39).
// With no noise, their order parameter is then √(1 - 2γ/K).
type Kuramoto struct {
	Oscillators int
	// Frequency is the middle one, in Hz.
	Frequency float64
	// Spread is γ and Coupling K, in radians a second. Noise is D, in radians² a second.
	Spread, Coupling, Noise float64
}

// Critical returns the coupling above which many oscillators lock.
func (k Kuramoto) Critical() float64 { return 2 * (k.Spread + k.Noise) }

// Signals returns cos θ of each oscillator, after 10 s to settle from random phases.
// It takes one Euler step a sample, so the rate must be well above the coupling.
func (k Kuramoto) Signals(samples int, rate float64, rng *rand.Rand) [][]float64 {
	n := float64(k.Oscillators)
	signals := make([][]float64, k.Oscillators)
	omega, theta, z := make([]float64, len(signals)), make([]float64, len(signals)), make([]complex128, len(signals))
	for i := range signals {
		signals[i] = make([]float64, samples)
		omega[i] = 2*math.Pi*k.Frequency + k.Spread*math.Tan(math.Pi*((float64(i)+0.5)/n-0.5))
		theta[i] = 2 * math.Pi * rng.Float64()
	}
	kick := math.Sqrt(2 * k.Noise / rate)
	for t := -int(settlingSeconds * rate); t < samples; t++ {
		var field complex128
		for i := range z {
			z[i] = cmplx.Rect(1, theta[i])
			field += z[i]
		}
		for i := range z {
			if t >= 0 {
				signals[i][t] = real(z[i])
			}
			theta[i] += (omega[i]+k.Coupling/n*imag(field*cmplx.Conj(z[i])))/rate + kick*rng.NormFloat64()
		}
	}
	return signals
}

const settlingSeconds = 10
