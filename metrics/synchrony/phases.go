package synchrony

import (
	"context"
	"math/rand/v2"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
)

// phases holds the analytic signals of some channels, in float64 or in fixed point.
type phases struct {
	channels, samples int
	// trials is 0 over time. Over trials, each run of this many samples holds the
	// trials at one time, and a measure is the mean of its values on the runs.
	trials int
	// One of these is set. Exact values have length 1, except for a measure that counts leads.
	exact [][]complex128
	fixed *numerics.Phasors
}

func newPhases(channels, samples, trials int, fixed bool) *phases {
	p := &phases{channels: channels, samples: samples, trials: trials}
	if fixed {
		p.fixed = numerics.NewPhasors(channels, samples)
		return p
	}
	for range channels {
		p.exact = append(p.exact, make([]complex128, samples))
	}
	return p
}

// blank returns phases like p, of another length.
func (p *phases) blank(samples int) *phases {
	return newPhases(p.channels, samples, p.trials, p.fixed != nil)
}

// cut fills a row with one of src's from start on, going round at its end.
func (p *phases) cut(row int, src *phases, srcRow, start int) {
	if p.fixed != nil {
		p.fixed.Copy(row, src.fixed, srcRow, start, 1)
		return
	}
	to, from := p.exact[row], src.exact[srcRow]
	copy(to[copy(to, from[start:]):], from)
}

// cutAll fills every row with src's from start on.
func (p *phases) cutAll(src *phases, start int) {
	for row := range p.channels {
		p.cut(row, src, row, start)
	}
}

// shuffle fills a row with src's, its trials in a random order.
func (p *phases) shuffle(row int, src *phases, rng *rand.Rand) {
	to, from := p.exact[row], src.exact[row]
	for trial, other := range rng.Perm(p.trials) {
		for t := 0; t < p.samples; t += p.trials {
			to[t+trial] = from[t+other]
		}
	}
}

// keep drops the rows that are not marked.
func (p *phases) keep(marked []bool) {
	p.channels = 0
	for row, kept := range marked {
		if kept {
			if row != p.channels {
				p.cut(p.channels, p, row, 0)
			}
			p.channels++
		}
	}
}

// thin returns the phases at every step-th time.
func (p *phases) thin(step int) *phases {
	if step == 1 {
		return p
	}
	run := max(1, p.trials)
	thinned := p.blank((p.samples/run + step - 1) / step * run)
	for row := range p.channels {
		if p.fixed != nil {
			thinned.fixed.Copy(row, p.fixed, row, 0, step)
			continue
		}
		for t := 0; t < thinned.samples; t += run {
			copy(thinned.exact[row][t:t+run], p.exact[row][t*step:])
		}
	}
	return thinned
}

// quick returns the phases in fixed point, where the measure allows it.
func (p *phases) quick(m Measure) *phases {
	if p.fixed != nil || p.trials > 0 || m.countsLeads() {
		return p
	}
	q := newPhases(p.channels, p.samples, 0, true)
	re, im := make([]float64, p.samples), make([]float64, p.samples)
	for row := range p.channels {
		for t, z := range p.exact[row] {
			re[t], im[t] = real(z), imag(z)
		}
		q.fixed.Set(row, re, im)
	}
	return q
}

// order returns the Kuramoto order parameter |mean of z/|z| over channels| at
// each time, averaged over any trials.
func (p *phases) order(ctx context.Context) ([]float64, error) {
	const stretch = 2048
	sums := make([]complex128, p.samples)
	err := parallel.For(ctx, (p.samples+stretch-1)/stretch, func(i int) error {
		part := sums[i*stretch : min((i+1)*stretch, p.samples)]
		if p.fixed != nil {
			p.fixed.Sum(part, p.channels, i*stretch)
			return nil
		}
		for _, z := range p.exact[:p.channels] {
			for t := range part {
				part[t] += z[i*stretch+t]
			}
		}
		return nil
	})
	run, share := max(1, p.trials), complex(1/float64(p.channels), 0)
	order := make([]float64, p.samples/run)
	for t, sum := range sums {
		order[t/run] += lengthUpToOne(sum*share) / float64(run)
	}
	return order, err
}
