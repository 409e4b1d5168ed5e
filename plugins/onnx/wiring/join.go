package wiring

import "slices"

// join makes a layer where different branches meet. It makes none where a
// branch meets itself, as in x·sigmoid(x), or a statistic of itself, as in a
// normalisation that is written out, or a mask that is an input.
func (t *tracer) join(branches []*tensor) *tensor {
	var shape []int
	for _, x := range branches {
		shape = t.commonShape(shape, x.shape)
	}
	if signals := slices.DeleteFunc(slices.Clone(branches), t.onlyTokens); len(signals) > 0 {
		branches = signals
	}
	var spread []*tensor
	for _, x := range branches {
		if !slices.ContainsFunc(branches, x.describes) {
			spread = append(spread, t.broadcast(x, shape))
		}
	}
	if len(spread) == 1 {
		return spread[0]
	}
	y := t.overlay(spread)
	if y == nil {
		y = t.meet(spread)
	}
	of := spread[0].summarises
	if !slices.ContainsFunc(spread, func(x *tensor) bool { return !slices.Equal(x.summarises, of) }) {
		y.summarises = of
	}
	return y
}

// describes reports whether x is a statistic of y.
func (x *tensor) describes(y *tensor) bool {
	return x.summarises != nil && y.summarises == nil && slices.Equal(x.summarises, y.ids)
}

// overlay lays branches over each other, or returns nil if two nodes meet anywhere.
func (t *tracer) overlay(branches []*tensor) *tensor {
	ids, shared := branches[0].ids, true
	for _, x := range branches[1:] {
		for i, id := range x.ids {
			if id == none || id == ids[i] {
				continue
			}
			if ids[i] != none {
				return nil
			}
			if shared {
				ids, shared = append(allocate[int32](t, len(ids))[:0], ids...), false
			}
			ids[i] = id
		}
	}
	return &tensor{shape: branches[0].shape, ids: ids}
}

func (t *tracer) meet(branches []*tensor) *tensor {
	ids := make([][]int32, len(branches))
	for i, x := range branches {
		ids[i] = t.read(x, noAxis)
	}
	return t.merge(merging{shape: branches[0].shape, fanIn: len(ids), reads: branches, sources: func(i int, to []int32) []int32 {
		for _, branch := range ids {
			to = append(to, branch[i])
		}
		return to
	}})
}
