package representation

import (
	"math"
	"slices"

	"bionic/metrics"
)

// ranking is an RDM's pairs in rising order. With it, any resampling of the
// stimuli is ranked in one pass: a pair drawn w times takes w ranks.
type ranking struct {
	order []int32
	// ties are the runs of order whose values are equal, and then an empty one at the end.
	ties []metrics.Span
}

func rank(d RDM) ranking {
	// Each key is a value's bits, made to rise with it, and then its place.
	keys := make([]uint64, len(d))
	for i, x := range d {
		bits := math.Float32bits(x + 0)
		keys[i] = uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(i)
	}
	slices.Sort(keys)
	r, start := ranking{order: make([]int32, len(d))}, 0
	for i, key := range keys {
		r.order[i] = int32(key)
		if i+1 == len(keys) || keys[i+1]>>32 != key>>32 {
			if start < i {
				r.ties = append(r.ties, metrics.Span{From: start, To: i + 1})
			}
			start = i + 1
		}
	}
	r.ties = append(r.ties, metrics.Span{From: len(d), To: len(d)})
	return r
}

// pair is a pair of stimuli in one resampling.
type pair struct {
	// weight is how often it was drawn.
	weight float32
	// against holds two vectors to multiply ranks by, each times the weight.
	against [2]float32
}

// centred sets each pair's rank less the mean rank. Ties share their mean rank.
func (r ranking) centred(ranks []float32, pairs []pair, total float64) {
	below, at := -total/2, 0
	for _, tie := range r.ties {
		for _, p := range r.order[at:tie.From] {
			weight := float64(pairs[p].weight)
			ranks[p], below = float32(below+weight/2), below+weight
		}
		weight := 0.0
		for _, p := range r.order[tie.From:tie.To] {
			weight += float64(pairs[p].weight)
		}
		for _, p := range r.order[tie.From:tie.To] {
			ranks[p] = float32(below + weight/2)
		}
		below, at = below+weight, tie.To
	}
}

// rhoA returns 12 Σab / (m³ − m), for a the centred ranks and b each of the
// pairs' vectors. It is [ranking.centred] and a product in one pass, as this is
// the bootstrap's inner loop.
func (r ranking) rhoA(pairs []pair, total float64) [2]float64 {
	var first, second float64
	below, at := -total/2, 0
	for _, tie := range r.ties {
		for _, i := range r.order[at:tie.From] {
			p := &pairs[i]
			rank := below + float64(p.weight)/2
			below += float64(p.weight)
			first, second = first+rank*float64(p.against[0]), second+rank*float64(p.against[1])
		}
		var weight, a, b float64
		for _, i := range r.order[tie.From:tie.To] {
			p := &pairs[i]
			weight, a, b = weight+float64(p.weight), a+float64(p.against[0]), b+float64(p.against[1])
		}
		first, second = first+a*(below+weight/2), second+b*(below+weight/2)
		below, at = below+weight, tie.To
	}
	scale := 12 / (total*total*total - total)
	return [2]float64{first * scale, second * scale}
}

// ranks returns each pair's rank less the mean rank.
func (r ranking) ranks() []float32 {
	ranks, middle := make([]float32, len(r.order)), float64(len(r.order)-1)/2
	for i, p := range r.order {
		ranks[p] = float32(float64(i) - middle)
	}
	for _, tie := range r.ties {
		for _, p := range r.order[tie.From:tie.To] {
			ranks[p] = float32(float64(tie.From+tie.To-1)/2 - middle)
		}
	}
	return ranks
}

func (d RDM) ranks() []float32 { return rank(d).ranks() }
