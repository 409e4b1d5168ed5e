package representation

import (
	"cmp"
	"math"
	"slices"

	"bionic/metrics"
)

// Similarity is a way to compare two RDMs.
type Similarity string

// The similarities, for m pairs of stimuli.
const (
	// RhoA is 12 Σab / (m³ − m) for centred ranks a and b, which gives ties no advantage (Schütt et al. 2023).
	RhoA Similarity = "rho-a"
	// Spearman is Pearson's r of the ranks.
	Spearman Similarity = "spearman"
	// TauA is (concordant − discordant) / (m(m−1)/2) (Nili et al. 2014).
	TauA Similarity = "tau-a"
	// Cosine is near 1 for any two RDMs, noise included.
	Cosine Similarity = "cosine"
	// Whitened is the cosine of the two double-centred square RDMs (Diedrichsen et al. 2021).
	Whitened Similarity = "whitened"
)

// Of compares two RDMs of the same stimuli, in O(m log m).
func (s Similarity) Of(a, b RDM) float64 {
	switch s {
	case Spearman:
		return cosine(a.ranks(), b.ranks())
	case TauA:
		return tauA(a, b)
	case Cosine:
		return cosine(a, b)
	case Whitened:
		return cosine(a.doubleCentred(), b.doubleCentred())
	default:
		return rhoOfRanks(a.ranks(), b.ranks())
	}
}

// rhoOfRanks is [RhoA] of centred ranks.
func rhoOfRanks(a, b []float32) float64 {
	m := float64(len(a))
	return 12 * dot(a, b) / (m*m*m - m)
}

// Score is the mean similarity of an RDM to each subject's.
func (s Similarity) Score(model RDM, subjects []RDM) (mean float64) {
	for _, subject := range subjects {
		mean += s.Of(model, subject) / float64(len(subjects))
	}
	return mean
}

// Ceilings bound the score that the true model could reach (Nili et al. 2014). The
// upper scores each subject against everyone's pool, and the lower against the others'.
func (s Similarity) Ceilings(subjects []RDM) (lower, upper float64, undefined error) {
	if len(subjects) < 2 {
		return 0, 0, metrics.Undefined("a noise ceiling needs two or more subjects")
	}
	all, others := s.pools(subjects)
	for i, subject := range subjects {
		lower += s.Of(others[i], subject) / float64(len(subjects))
	}
	return lower, s.Score(all, subjects), nil
}

// pools sums the subjects' ranks or, for a cosine, their RDMs at unit length:
// of all, and of all but each one.
func (s Similarity) pools(subjects []RDM) (all RDM, others []RDM) {
	all, others = make(RDM, len(subjects[0])), make([]RDM, len(subjects))
	for i, subject := range subjects {
		if others[i] = subject.ranks(); s == Cosine || s == Whitened {
			length := float32(math.Sqrt(dot(subject, subject)))
			for p, x := range subject {
				others[i][p] = x / length
			}
		}
		for p, x := range others[i] {
			all[p] += x
		}
	}
	for _, own := range others {
		for p := range own {
			own[p] = all[p] - own[p]
		}
	}
	return all, others
}

func dot(a, b []float32) float64 {
	var even, odd float64
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		even, odd = even+float64(a[i-1])*float64(b[i-1]), odd+float64(a[i])*float64(b[i])
	}
	if last := len(a) - 1; last%2 == 0 {
		even += float64(a[last]) * float64(b[last])
	}
	return even + odd
}

func cosine(a, b []float32) float64 { return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b)) }

func (d RDM) doubleCentred() []float32 {
	n := d.Stimuli()
	means, grand := make([]float64, n), 0.0
	for i := range n {
		for j := range n {
			means[i] += d.Between(i, j, n) / float64(n)
		}
		grand += means[i] / float64(n)
	}
	square := make([]float32, 0, n*n)
	for i := range n {
		for j := range n {
			square = append(square, float32(d.Between(i, j, n)-means[i]-means[j]+grand))
		}
	}
	return square
}

// tauA takes the pairs in the order of a, and counts the lower and the higher
// values of b so far in a Fenwick tree.
func tauA(a, b RDM) float64 {
	levels := slices.Compact(slices.Sorted(slices.Values(b)))
	tree := make([]int32, len(levels)+1)
	countBelow := func(level int) (count int) {
		for ; level > 0; level &= level - 1 {
			count += int(tree[level])
		}
		return count
	}
	order, counted, balance := rank(a).order, 0, 0
	level := func(p int32) int {
		at, _ := slices.BinarySearchFunc(levels, b[p], cmp.Compare)
		return at
	}
	for i, p := range order {
		for ; counted < i && a[order[counted]] < a[p]; counted++ {
			for at := level(order[counted]) + 1; at < len(tree); at += at & -at {
				tree[at]++
			}
		}
		balance += countBelow(level(p)) - (counted - countBelow(level(p)+1))
	}
	return float64(balance) / (float64(len(a)) * float64(len(a)-1) / 2)
}
