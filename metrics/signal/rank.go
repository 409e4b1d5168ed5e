package signal

import (
	"cmp"
	"math"
	"slices"
)

// digitBits is the width of each of the two digits that values are rounded to.
const digitBits, digitMask = 11, 1<<11 - 1

// ranker orders series of one length, about ten times as fast as a comparison
// sort: two radix passes on rounded values, then comparisons among the few ties.
type ranker struct {
	// An item is a rounded value above a 32-bit index.
	items, spare []uint64
}

func newRanker(n int) *ranker { return &ranker{make([]uint64, n), make([]uint64, n)} }

// impose replaces the least value of y by sorted[0], the next by sorted[1], and so on.
func (r *ranker) impose(y, sorted []float64) {
	r.sortRounded(y)
	exactly := func(a, b uint64) int { return cmp.Compare(y[uint32(a)], y[uint32(b)]) }
	for from, to := 0, 1; from < len(y); from, to = to, to+1 {
		for to < len(y) && r.items[to]>>32 == r.items[from]>>32 {
			to++
		}
		if to > from+1 {
			slices.SortFunc(r.items[from:to], exactly)
		}
	}
	for rank, item := range r.items {
		y[uint32(item)] = sorted[rank]
	}
}

func (r *ranker) sortRounded(y []float64) {
	reach := 1e-100
	for _, v := range y {
		if math.Abs(v) > reach {
			reach = math.Abs(v)
		}
	}
	scale := (1<<(2*digitBits) - 1) / (2 * reach)
	var low, high [1 << digitBits]uint32
	items, spare := r.items[:len(y)], r.spare
	for i, v := range y {
		key := uint64(int64((v + reach) * scale))
		items[i] = key<<32 | uint64(i)
		low[key&digitMask]++
		high[key>>digitBits&digitMask]++
	}
	var lowStart, highStart uint32
	for digit := range low {
		low[digit], lowStart = lowStart, lowStart+low[digit]
		high[digit], highStart = highStart, highStart+high[digit]
	}
	for _, item := range items {
		next := &low[item>>32&digitMask]
		spare[*next] = item
		*next++
	}
	for _, item := range spare {
		next := &high[item>>(32+digitBits)&digitMask]
		items[*next] = item
		*next++
	}
}
