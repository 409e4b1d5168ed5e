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
	if subjects[0].Stimuli() > mostReranked {
		return bootstrapBy(ctx, linearBootstrap, models, subjects, draws, seed)
	}
	return bootstrapBy(ctx, rankingBootstrap, models, subjects, draws, seed)
}

// bootstrap is a way to fill in the scores and the ceiling, for n stimuli.
type bootstrap func(ctx context.Context, models, subjects, pools []ranking, n int, scores []Resampled, ceiling []float64, seed uint64) error

func bootstrapBy(ctx context.Context, fill bootstrap, models, subjects []RDM, draws int, seed uint64) (scores []Resampled, ceiling []float64, err error) {
	all := slices.Concat(models, subjects)
	if len(subjects) > 1 {
		_, others := RhoA.pools(subjects)
		all, ceiling = append(all, others...), make([]float64, draws)
	}
	rankings := make([]ranking, len(all))
	if err := parallel.For(ctx, len(all), func(i int) error { rankings[i] = rank(all[i]); return nil }); err != nil {
		return nil, nil, err
	}
	ofSubjects, ofPools := rankings[len(models):][:len(subjects)], rankings[len(models)+len(subjects):]
	scores = make([]Resampled, len(models))
	for i := range scores {
		scores[i] = Resampled{make([]float64, draws), make([]float64, draws)}
	}
	return scores, ceiling, fill(ctx, rankings[:len(models)], ofSubjects, ofPools, subjects[0].Stimuli(), scores, ceiling, seed)
}

func rankingBootstrap(ctx context.Context, models, subjects, pools []ranking, n int, scores []Resampled, ceiling []float64, seed uint64) error {
	type space struct {
		pairs, own []pair
		ranks      []float32
	}
	draws, m, share := len(scores[0].Stimuli), n*(n-1)/2, 1/float32(len(subjects))
	scratch := func() space { return space{make([]pair, m), make([]pair, m), make([]float32, m)} }
	task := progress.Start(ctx, "bootstrap", draws)
	defer task.End()
	return parallel.Each(ctx, draws, scratch, func(s space, draw int) error {
		defer task.Add(1)
		rng := parallel.Rand(seed, draw)
		total := weigh(s.pairs, resample(n, rng.IntN))
		// Rho-a is linear in the subject's ranks, so their mean stands for all of them.
		for i, times := range resample(len(subjects), rng.IntN) {
			subjects[i].centred(s.ranks, s.pairs, total)
			for p, rank := range s.ranks {
				pooled := &s.pairs[p]
				x := rank * pooled.weight * share
				pooled.against[0] += x
				pooled.against[1] += x * times
				s.own[p].weight, s.own[p].against[0] = pooled.weight, x
			}
			if ceiling != nil {
				ceiling[draw] += pools[i].rhoA(s.own, total)[0]
			}
		}
		for i := range models {
			rho := models[i].rhoA(s.pairs, total)
			scores[i].Stimuli[draw], scores[i].Both[draw] = rho[0], rho[1]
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
