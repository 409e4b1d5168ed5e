package chaos

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bionic/metrics"
)

// twins is a system's state and copies of it, each a little way off along one
// of a set of orthogonal directions.
type twins struct {
	system *metrics.System
	// states begins with the true state.
	states [][]float64
	// offset is the distance of each copy, and step the time reached.
	offset float64
	step   int
	// growth has the log of each direction's stretching in the last advance.
	growth []float64
}

const errDiverges = metrics.Undefined("the state overflows, so the system diverges")

func newTwins(system *metrics.System, count int, rng *rand.Rand) *twins {
	t := &twins{system: system, states: [][]float64{slices.Clone(system.State)}, growth: make([]float64, count)}
	for range count {
		t.states = append(t.states, randomDirection(len(system.State), rng))
	}
	t.offset = 1
	t.orthonormalise()
	t.place()
	return t
}

func randomDirection(n int, rng *rand.Rand) []float64 {
	direction := make([]float64, n)
	for i := range direction {
		direction[i] = rng.NormFloat64()
	}
	return direction
}

// advance moves all the states, records the growth, and pulls the copies back.
func (t *twins) advance(ctx context.Context, steps int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := t.system.Advance(ctx, t.states, t.step, steps); err != nil {
		return err
	}
	t.step += steps
	for _, state := range t.states {
		if size := length(state); math.IsNaN(size) || math.IsInf(size, 0) {
			return errDiverges
		}
	}
	for _, twin := range t.states[1:] {
		floats.Sub(twin, t.states[0])
	}
	t.orthonormalise()
	t.place()
	return nil
}

// orthonormalise turns the separations into unit directions by Gram-Schmidt. A
// direction that has collapsed is dropped, with those after it.
func (t *twins) orthonormalise() {
	directions := t.states[1:]
	for i, direction := range directions {
		for _, earlier := range directions[:i] {
			floats.AddScaled(direction, -floats.Dot(direction, earlier), earlier)
		}
		size := length(direction)
		if size <= 1e-15*t.offset {
			t.states, t.growth = t.states[:1+i], t.growth[:i]
			return
		}
		floats.Scale(1/size, direction)
		t.growth[i] = math.Log(size / t.offset)
	}
}

// place turns unit directions into copies of the state.
func (t *twins) place() {
	t.offset = 1e-8
	if t.system.Float32 {
		t.offset = 1e-3
	}
	t.offset *= max(1, length(t.states[0]))
	for _, twin := range t.states[1:] {
		floats.AddScaledTo(twin, t.states[0], t.offset, twin)
	}
}

// settle runs through the transient. Where the system names no interval, it
// finds one: the longest, up to 64 steps, over which no direction has been seen
// to grow or shrink by more than about 2 nats.
func (t *twins) settle(ctx context.Context, steps int, advanced func(steps int)) (interval int, err error) {
	interval, longest := max(1, t.system.Interval), 64
	for t.step < steps {
		n := min(interval, steps-t.step)
		if err := t.advance(ctx, n); err != nil {
			return 0, err
		}
		advanced(n)
		if t.system.Interval > 0 {
			continue
		}
		switch change := floats.Norm(t.growth, math.Inf(1)); {
		case change > 2:
			longest = max(1, interval/2)
			interval = longest
		case change < 1:
			interval = min(2*interval, longest)
		}
	}
	return interval, nil
}

func length(v []float64) float64 { return math.Sqrt(floats.Dot(v, v)) }
