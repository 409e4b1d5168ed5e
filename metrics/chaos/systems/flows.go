package systems

import (
	"math"
	"slices"
)

// Lorenz is the flow x' = 10 (y - x), y' = x (28 - z) - y, z' = x y - 8z/3,
// sampled every dt > 0. One turn takes about 0.75.
func Lorenz(dt float64) Reference {
	return flow(dt, 0.01, 0.75, func(x, y, z float64) (_, _, _ float64) {
		return 10 * (y - x), x*(28-z) - y, x*y - 8.0/3*z
	})
}

// Rossler is the flow x' = -y - z, y' = x + 0.2 y, z' = 0.2 + z (x - 5.7),
// sampled every dt > 0. One turn takes about 6.
func Rossler(dt float64) Reference {
	return flow(dt, 0.05, 6, func(x, y, z float64) (_, _, _ float64) {
		return -y - z, x + 0.2*y, 0.2 + z*(x-5.7)
	})
}

// flow integrates a field by classical Runge-Kutta, in steps of at most longest.
func flow(dt, longest, turn float64, field func(x, y, z float64) (_, _, _ float64)) Reference {
	parts := int(math.Ceil(dt / longest))
	h := dt / float64(parts)
	step := func(v []float64) {
		x, y, z := v[0], v[1], v[2]
		for range parts {
			x1, y1, z1 := field(x, y, z)
			x2, y2, z2 := field(x+h/2*x1, y+h/2*y1, z+h/2*z1)
			x3, y3, z3 := field(x+h/2*x2, y+h/2*y2, z+h/2*z2)
			x4, y4, z4 := field(x+h*x3, y+h*y3, z+h*z3)
			x, y, z = x+h/6*(x1+2*x2+2*x3+x4), y+h/6*(y1+2*y2+2*y3+y4), z+h/6*(z1+2*z2+2*z3+z4)
		}
		v[0], v[1], v[2] = x, y, z
	}
	return sampled(dt, turn, []float64{1, 1, 1}, step)
}

// sampled sets a flow's run lengths from the time of one turn.
func sampled(dt, turn float64, start []float64, step func([]float64)) Reference {
	steps := func(turns float64) int { return int(math.Ceil(turns * turn / dt)) }
	return Reference{Rate: 1 / dt, start: start, step: step, settle: steps(100), run: steps(25_000), interval: steps(0.1)}
}

// MackeyGlass is the flow x' = 0.2 u / (1 + u¹⁰) - 0.1 x, where u is x as it was
// 17 earlier, sampled every dt. One turn takes about 50. The state is x over the
// last 17, newest first, on a grid of 0.25; dt is rounded to that grid.
func MackeyGlass(dt float64) Reference {
	const h, points = 0.25, 17/0.25 + 1
	parts := max(1, int(math.Round(dt/h)))
	feedback := func(u float64) float64 {
		u5 := u * u * u * u * u
		return 0.2 * u / (1 + u5*u5)
	}
	step := func(v []float64) {
		for range parts {
			// The trapezoid rule, solved for the new x.
			drive := feedback(v[points-1]) + feedback(v[points-2])
			x := (v[0]*(1-0.1*h/2) + h/2*drive) / (1 + 0.1*h/2)
			copy(v[1:], v)
			v[0] = x
		}
	}
	return sampled(float64(parts)*h, 50, slices.Repeat([]float64{1.1}, points), step)
}
