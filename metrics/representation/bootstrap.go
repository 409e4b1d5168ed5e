package representation

import (
	"context"
	"slices"

	"bionic/internal/parallel"
	"bionic/internal/progress"
)

// Resampled is an RDM's rho-a with a brain in each draw of a bootstrap.
type Resampled struct {
	// Stimuli draws the stimuli alone, and Both the subjects as well.
	Stimuli, Both []float64
}

// Bootstrap draws the stimuli with replacement, alike for all RDMs, leaves out the
// pairs of a stimulus with its own copy, and ranks again. It returns the draws of
// each model, and of the lower noise ceiling if there are several subjects, whose
// pools it takes as fixed. Each RDM is sorted once, so a draw costs O(pairs). Past
// 200 stimuli, the change of ranks is taken to first order.
func Bootstrap(ctx context.Context, models, subjects []RDM, draws int, seed uint64) (scores []Resampled, ceiling []float64, err error) {
	b, err := newBootstrap(ctx, models, subjects, draws, seed)
	if err != nil {
		return nil, nil, err
	}
	if b.stimuli > mostReranked {
		return b.scores, b.ceiling, b.linearise(ctx)
	}
	return b.scores, b.ceiling, b.rerank(ctx)
}

// bootstrap is the sorted RDMs, and the scores and ceiling that are to be filled in.
type bootstrap struct {
	models, subjects, pools []ranking
	stimuli, draws          int
	seed                    uint64
	scores                  []Resampled
	ceiling                 []float64
}

func newBootstrap(ctx context.Context, models, subjects []RDM, draws int, seed uint64) (*bootstrap, error) {
	b := &bootstrap{stimuli: subjects[0].Stimuli(), draws: draws, seed: seed, scores: make([]Resampled, len(models))}
	for i := range b.scores {
		b.scores[i] = Resampled{make([]float64, draws), make([]float64, draws)}
	}
	all := slices.Concat(models, subjects)
	if len(subjects) > 1 {
		_, others := RhoA.pools(subjects)
		all, b.ceiling = append(all, others...), make([]float64, draws)
	}
	rankings := make([]ranking, len(all))
	b.models, b.subjects, b.pools = rankings[:len(models)], rankings[len(models):][:len(subjects)], rankings[len(models)+len(subjects):]
	return b, parallel.For(ctx, len(all), func(i int) error { rankings[i] = rank(all[i]); return nil })
}

// counts returns how often each stimulus and each subject comes up in a draw.
func (b *bootstrap) counts(draw int) (stimuli, subjects []float32) {
	rng := parallel.Rand(b.seed, draw)
	return resample(b.stimuli, rng.IntN), resample(len(b.subjects), rng.IntN)
}

func (b *bootstrap) rerank(ctx context.Context) error {
	type space struct {
		pairs, own []pair
		ranks      []float32
	}
	m, share := b.stimuli*(b.stimuli-1)/2, 1/float32(len(b.subjects))
	scratch := func() space { return space{make([]pair, m), make([]pair, m), make([]float32, m)} }
	task := progress.Start(ctx, "bootstrap", b.draws)
	defer task.End()
	return parallel.Each(ctx, b.draws, scratch, func(s space, draw int) error {
		defer task.Add(1)
		stimuli, subjects := b.counts(draw)
		total := weigh(s.pairs, stimuli)
		// Rho-a is linear in the subject's ranks, so their mean stands for all of them.
		for i, times := range subjects {
			b.subjects[i].centred(s.ranks, s.pairs, total)
			for p, rank := range s.ranks {
				pooled := &s.pairs[p]
				x := rank * pooled.weight * share
				pooled.against[0] += x
				pooled.against[1] += x * times
				s.own[p].weight, s.own[p].against[0] = pooled.weight, x
			}
			if b.ceiling != nil {
				b.ceiling[draw] += b.pools[i].rhoA(s.own, total)[0]
			}
		}
		for i, model := range b.models {
			rho := model.rhoA(s.pairs, total)
			b.scores[i].Stimuli[draw], b.scores[i].Both[draw] = rho[0], rho[1]
		}
		return nil
	})
}

// resample returns how often each of n things comes up in n draws.
func resample(n int, draw func(int) int) []float32 {
	counts := make([]float32, n)
	for range n {
		counts[draw(n)]++
	}
	return counts
}

// weigh gives each pair the product of its stimuli's counts, and returns their sum.
func weigh(pairs []pair, counts []float32) (total float64) {
	for i, first := range counts {
		for j, second := range counts[i+1:] {
			pairs[j] = pair{weight: first * second}
			total += float64(first * second)
		}
		pairs = pairs[len(counts)-i-1:]
	}
	return max(total, 2) // so that a draw of one stimulus scores 0
}
