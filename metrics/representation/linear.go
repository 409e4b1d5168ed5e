package representation

import (
	"context"
	"slices"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// mostReranked is the number of stimuli up to which [Bootstrap] ranks every draw anew.
const mostReranked = 200

// linearise is the bootstrap to first order in the pairs' weights. With φ a pair's influence on rho-a
// and c the stimuli's counts, a draw adds Σ cᵢcⱼφᵢⱼ / Σ cᵢcⱼ to it, so all draws are one matrix product.
func (b *bootstrap) linearise(ctx context.Context) error {
	n := b.stimuli
	counts, totals, times := numerics.NewMatrix(n, b.draws), make([]float64, b.draws), make([][]float32, b.draws)
	for draw := range b.draws {
		stimuli, subjects := b.counts(draw)
		for i, count := range stimuli {
			counts.Row(i)[draw] = count
		}
		totals[draw], times[draw] = (float64(n*n)-dot(stimuli, stimuli))/2, subjects
	}
	task := progress.Start(ctx, "bootstrap", len(b.subjects)*len(b.models)+len(b.pools))
	defer task.End()
	share, m := 1/float64(len(b.subjects)), n*(n-1)/2
	for s, subject := range b.subjects {
		others := b.models
		if b.ceiling != nil {
			others = slices.Concat(b.models, b.pools[s:s+1])
		}
		theirs := subject.ranks()
		scratch := func() influence { return influence{make([]float32, m), make([]float32, m), make([]pair, m)} }
		err := parallel.Each(ctx, len(others), scratch, func(f influence, i int) error {
			defer task.Add(1)
			rho := f.measure(others[i], subject, theirs)
			for draw, sum := range quadraticForms(f.ofPairs, counts) {
				if x := share * (rho + sum/totals[draw]); i == len(b.models) {
					b.ceiling[draw] += x
				} else {
					b.scores[i].Stimuli[draw] += x
					b.scores[i].Both[draw] += x * float64(times[draw][s])
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// influence holds what each pair does to rho-a, and the space to find that in.
type influence struct {
	ofPairs, sums []float32
	pairs         []pair
}

// measure returns rho-a. For centred ranks a and b, pair q's influence is 12/m² times
// a_q·b_q, less the b of the pairs that a ranks lower, less the a of those that b does; less 3 rho.
func (f influence) measure(model, subject ranking, b []float32) (rho float64) {
	a, m := model.ranks(), float64(len(b))
	rho = rhoOfRanks(a, b)
	sumLower := func(by ranking, of, into []float32) {
		for p, x := range of {
			f.pairs[p].weight = x
		}
		by.centred(into, f.pairs, 0)
	}
	sumLower(model, b, f.ofPairs)
	sumLower(subject, a, f.sums)
	for p, lower := range f.sums {
		f.ofPairs[p] = float32(12/(m*m)*(float64(a[p])*float64(b[p])-float64(f.ofPairs[p])-float64(lower)) - 3*rho)
	}
	return rho
}

// quadraticForms returns Σ cᵢcⱼφᵢⱼ over the pairs, for each column c of counts.
func quadraticForms(phi []float32, counts numerics.Matrix) []float64 {
	n, sums := counts.Rows, make([]float64, counts.Cols)
	strip, products := numerics.NewMatrix(tileStimuli, n), numerics.NewMatrix(tileStimuli, counts.Cols)
	for top := 0; top < n; top += tileStimuli {
		rows, width := min(tileStimuli, n-top), n-top
		for i := range rows {
			phi = phi[copy(strip.Row(i)[i+1:width], phi):]
		}
		numerics.Gemm(numerics.AB, 1, strip.Slice(0, 0, rows, width), counts.Slice(top, 0, width, counts.Cols), 0, products.Slice(0, 0, rows, counts.Cols))
		for i := range rows {
			for draw, count := range counts.Row(top + i) {
				sums[draw] += float64(count) * float64(products.Row(i)[draw])
			}
		}
	}
	return sums
}
