package representation

import (
	"context"

	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// mostReranked is the number of stimuli up to which [Bootstrap] ranks every draw anew.
const mostReranked = 200

// linearBootstrap is the bootstrap to first order in the pairs' weights. With φ a pair's
// influence on rho-a and c the stimuli's counts, a draw adds Σ cᵢcⱼφᵢⱼ / Σ cᵢcⱼ to it, so all
// draws are one matrix product. What it leaves out falls as 1/stimuli beside what it keeps.
func linearBootstrap(ctx context.Context, models, subjects, pools []ranking, n int, scores []Resampled, ceiling []float64, seed uint64) error {
	draws := len(scores[0].Stimuli)
	counts, totals, times := numerics.NewMatrix(n, draws), make([]float64, draws), make([][]float32, draws)
	for draw := range draws {
		rng, squares := parallel.Rand(seed, draw), 0.0
		for i, count := range resample(n, rng.IntN) {
			counts.Row(i)[draw], squares = count, squares+float64(count*count)
		}
		totals[draw], times[draw] = (float64(n*n)-squares)/2, resample(len(subjects), rng.IntN)
	}
	task := progress.Start(ctx, "bootstrap", len(subjects)*len(models)+len(pools))
	defer task.End()
	share, m := 1/float64(len(subjects)), n*(n-1)/2
	for s, subject := range subjects {
		others := models
		if len(pools) > 0 {
			others = append(models[:len(models):len(models)], pools[s])
		}
		theirs := subject.ranks()
		scratch := func() influence { return influence{make([]float32, m), make([]float32, m), make([]pair, m)} }
		err := parallel.Each(ctx, len(others), scratch, func(f influence, i int) error {
			defer task.Add(1)
			rho := f.measure(others[i], subject, theirs)
			for draw, sum := range quadraticForms(f.ofPairs, counts) {
				if x := share * (rho + sum/totals[draw]); i == len(models) {
					ceiling[draw] += x
				} else {
					scores[i].Stimuli[draw] += x
					scores[i].Both[draw] += x * float64(times[draw][s])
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
	rho = 12 * dot(a, b) / (m*m*m - m)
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
