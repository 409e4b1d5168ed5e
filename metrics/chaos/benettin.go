package chaos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/metrics"
)

const (
	// blockCount is how many parts of a run give an exponent its standard error.
	blockCount = 20
	// usualSteps serves for a system that names no length of run.
	usualSteps = 20_000
	// fewestSteps gives every block at least a step.
	fewestSteps = 25
	// mostObserved bounds the record of a very long run.
	mostObserved = 1 << 18
)

// Run holds the settings of [Benettin]. The zero value asks for the largest
// exponent, over the run that the system names.
type Run struct {
	// Exponents is how many to compute, at most one for each variable.
	Exponents int
	// Steps includes the first tenth, which is discarded as a transient.
	Steps int
	Seed  uint64
}

// Exponent is a Lyapunov exponent, in nats a step.
type Exponent struct {
	Value float64
	// Error is the standard error over 20 blocks of the run, and Margin half the width of the 95% interval.
	Error, Margin float64
}

// Spectrum is the outcome of running a system beside its twins.
type Spectrum struct {
	Finding
	// Exponents is largest first. If there are fewer than were asked for, Missing says why.
	Exponents []Exponent
	Missing   error
	// Steps is the length of the run, and Interval the steps between two renormalisations.
	Steps, Interval int
	// Running is the estimate of the largest exponent, and Observed a fixed
	// random mix of the variables, at each of the steps in At.
	At, Running, Observed []float64
}

// Benettin runs a system beside copies that start 1e-8 of its size away (1e-3
// in float32). After each interval it adds up the log of how far they have
// parted, and pulls them back along orthogonal directions (Benettin, Galgani,
// Giorgilli and Strelcyn 1980, Meccanica 15, 9).
//
// With l the largest exponent and b the larger of 3 standard errors and 5/steps,
// the verdict is converging if the state settles, chaotic if l > b, periodic if
// l < -b or the state recurs, and otherwise undetermined. A state that grows
// without bound is undetermined, and has no exponents.
//
// The cost is Exponents + 1 runs of the system, and O(Exponents² × variables) an interval.
func Benettin(ctx context.Context, system *metrics.System, run Run) (*Spectrum, error) {
	variables := len(system.State)
	if variables == 0 {
		return nil, errors.New("the system has no state")
	}
	count := max(1, min(run.Exponents, variables))
	work := fmt.Sprintf("a spectrum of %d exponents of %d variables", count, variables)
	// A state that crosses a process boundary is held in a few buffers at once.
	if err := refuse.IfTooLarge(work, 4*8*float64(count+2)*float64(variables)); err != nil {
		return nil, err
	}
	s := &Spectrum{Steps: cmp.Or(run.Steps, system.Steps, usualSteps)}
	var err error
	if s.Steps < fewestSteps {
		err = metrics.Undefinedf("a run of %d steps is too short, and %d are needed", s.Steps, fewestSteps)
	} else {
		err = s.measure(ctx, system, count, run.Seed)
	}
	switch {
	case failed(err):
		return nil, err
	case err != nil:
		s.Finding, s.Exponents, s.Missing = Finding{Undetermined, err.Error()}, nil, err
		return s, nil
	case len(s.Exponents) < count:
		s.Missing = metrics.Undefinedf("direction %d collapses: a twin merges with the state, so its exponent is minus infinity", len(s.Exponents)+1)
	}
	s.Finding = s.judge()
	return s, nil
}

func (s *Spectrum) measure(ctx context.Context, system *metrics.System, count int, seed uint64) (err error) {
	task := progress.Start(ctx, "Lyapunov exponents", s.Steps)
	defer task.End()
	rng := parallel.Rand(seed, 0)
	t, mix := newTwins(system, count, rng), randomDirection(len(system.State), rng)
	transient := s.Steps / 10
	if s.Interval, err = t.settle(ctx, transient, task.Add); err != nil {
		return err
	}
	measured := s.Steps - transient
	s.Interval = min(s.Interval, measured/blockCount)
	intervals := (measured + s.Interval - 1) / s.Interval

	sums, lengths, total := make([][blockCount]float64, count), [blockCount]float64{}, 0.0
	for i := range intervals {
		steps, block := min(s.Interval, s.Steps-t.step), i*blockCount/intervals
		if err := t.advance(ctx, steps); err != nil {
			return err
		}
		task.Add(steps)
		lengths[block] += float64(steps)
		for direction, growth := range t.growth {
			sums[direction][block] += growth
		}
		if len(t.growth) > 0 {
			total += t.growth[0]
		}
		if steps == s.Interval && i%(1+intervals/mostObserved) == 0 {
			s.At, s.Running = append(s.At, float64(t.step)), append(s.Running, total/float64(t.step-transient))
			s.Observed = append(s.Observed, floats.Dot(mix, t.states[0]))
		}
	}
	for _, blocks := range sums[:len(t.growth)] {
		rates := floats.DivTo(make([]float64, blockCount), blocks[:], lengths[:])
		s.Exponents = append(s.Exponents, Exponent{floats.Sum(blocks[:]) / float64(measured), standardError(rates), margin(rates)})
	}
	if sd := quarterSDs(s.Observed); sd[0] < sd[1] && sd[1] < sd[2] && sd[2] < sd[3] && sd[3] > 10*sd[0] {
		return metrics.Undefined("the state swings ever wider, so the system diverges or has not reached its attractor")
	}
	return nil
}

func (s *Spectrum) judge() Finding {
	observed, err := NewSeries(s.Observed)
	settled := err != nil || settles(s.Observed).made()
	switch {
	case settled && len(s.Exponents) > 0 && s.Exponents[0].Value > s.Exponents[0].Margin:
		return found(Converging, "the state settles, so the positive exponent is that of the way there or of an unstable fixed point")
	case settled:
		return found(Converging, "the state settles on a fixed point")
	case len(s.Exponents) == 0:
		return found(Periodic, "nearby states merge exactly, so the motion is stable")
	}
	largest := s.Exponents[0]
	switch bound := max(3*largest.Error, 5/float64(s.Steps)); {
	case largest.Value > bound:
		return found(Chaotic, "the largest exponent is positive by over 3 standard errors: nearby states part by %.0f nats in the run",
			largest.Value*float64(s.Steps-s.Steps/10))
	case largest.Value < -bound:
		return found(Periodic, "the largest exponent is negative and the state keeps moving, on a stable cycle or driven by its input")
	case observed.period() > 0 || observed.recurs().made():
		return found(Periodic, "the largest exponent cannot be told from zero, and the state recurs")
	}
	return found(Undetermined, "the state does not recur, and the largest exponent is too near zero for a run of %d steps; one of %d would halve its error",
		s.Steps, 4*s.Steps)
}

// KaplanYorke returns the dimension j + (l₁ + … + lⱼ)/|lⱼ₊₁|, where j is the
// most exponents whose sum is not negative (Kaplan and Yorke 1979). It is 0 if
// the largest is negative, and undefined if the sum of all those given is not.
// An exponent within its margin of 0 counts as 0, so that a limit cycle gives 1
// whichever way its first exponent errs.
func KaplanYorke(exponents []Exponent) (float64, error) {
	sum := 0.0
	for j, l := range exponents {
		if math.Abs(l.Value) <= l.Margin {
			continue
		}
		if sum+l.Value < 0 {
			return float64(j) + sum/math.Abs(l.Value), nil
		}
		sum += l.Value
	}
	return 0, metrics.Undefinedf("it is at least %d, since the sum of the exponents computed is not negative", len(exponents))
}
