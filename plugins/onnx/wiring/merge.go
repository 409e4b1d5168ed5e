package wiring

import (
	"slices"

	"bionic/sdk/wire"
)

// merging describes a layer without weights: a pool, a join of branches or a
// product of activations. Each of its elements has a link of weight 1 from each
// of its sources.
type merging struct {
	shape []int
	// fanIn is the most sources that an element has.
	fanIn int
	// sources appends those of element i. They may repeat, or be none.
	sources func(i int, to []int32) []int32
	// class, if set, saves work by unit: elements of one class have the same sources.
	class func(i int) int
	reads []*tensor
}

// merge adds the layer. By unit, the elements that have the same sources are one
// node, so a pool has a node for each map, and attention one for each head.
func (t *tracer) merge(m merging) (y *tensor) {
	if t.ByNeuron {
		var buffer []int32
		y = t.neurons(m.shape, m.fanIn, func(i int, in *inlet) {
			buffer = distinct(m.sources(i, buffer[:0]))
			in.addEach(buffer)
		}, m.reads...)
	} else {
		y = t.mergeUnits(m)
	}
	l := t.layers[len(t.layers)-1]
	l.tokens = !slices.ContainsFunc(l.feeders, func(feeder *layer) bool { return !feeder.tokens })
	return y
}

func (t *tracer) mergeUnits(m merging) *tensor {
	ids, sets := t.groupBySources(m)
	nodes, sets := absorbSubsets(sets)
	edges := 0
	for _, set := range sets {
		edges += len(set)
	}
	l := t.addLayer(nameOf(t.node), len(sets), float64(edges), func(i int, in *inlet) { in.addEach(sets[i]) }, m.reads...)
	for i, set := range ids {
		if set != none {
			ids[i] = l.first + nodes[set]
		}
	}
	return &tensor{shape: m.shape, ids: ids}
}

func (in *inlet) addEach(ids []int32) {
	for _, id := range ids {
		in.add(id, 1)
	}
}

// groupBySources returns the distinct sets of sources, and which each element has.
func (t *tracer) groupBySources(m merging) (which []int32, sets [][]int32) {
	which = allocate[int32](t, t.count(m.shape))
	known, classes := catalogue{tracer: t}, map[int]int32{}
	var buffer []int32
	for i := range which {
		if i%256 == 0 {
			t.check()
		}
		class, seen := 0, false
		if m.class != nil {
			class = m.class(i)
			which[i], seen = classes[class]
		}
		if !seen {
			buffer = m.sources(i, buffer[:0])
			which[i] = known.number(buffer)
			if m.class != nil {
				classes[class] = which[i]
			}
		}
	}
	return which, known.sets
}

// catalogue numbers sets of ids.
type catalogue struct {
	*tracer
	sets    [][]int32
	numbers map[string]int32
	last    int32
}

// number returns the number of the set of ids, or none if it is empty. It reorders ids.
func (c *catalogue) number(ids []int32) int32 {
	switch ids = distinct(ids); {
	case len(ids) == 0:
		return none
	case c.numbers == nil:
		c.numbers = map[string]int32{}
	case slices.Equal(ids, c.sets[c.last]):
		return c.last
	}
	number, known := c.numbers[string(wire.Bytes(ids))]
	if !known {
		number = int32(len(c.sets))
		c.numbers[string(wire.Bytes(ids))] = number
		c.sets = append(c.sets, append(allocate[int32](c.tracer, 2*len(ids)+16)[:0], ids...))
	}
	c.last = number
	return number
}

// absorbSubsets gives a set that lies within another that one's node. Otherwise
// a map would split in two wherever a branch is padded, masked or constant.
func absorbSubsets(sets [][]int32) (nodes []int32, kept [][]int32) {
	largest := map[int32]int{}
	for i, set := range sets {
		for _, id := range set {
			if j, seen := largest[id]; !seen || len(set) > len(sets[j]) {
				largest[id] = i
			}
		}
	}
	host := func(i int) int {
		for _, id := range sets[i] {
			if j := largest[id]; len(sets[j]) > len(sets[i]) && within(sets[i], sets[j]) {
				return j
			}
		}
		return i
	}
	nodes = make([]int32, len(sets))
	numbers := map[int]int32{}
	for i := range sets {
		j := host(i)
		if _, seen := numbers[j]; !seen {
			numbers[j] = int32(len(kept))
			kept = append(kept, sets[j])
		}
		nodes[i] = numbers[j]
	}
	return nodes, kept
}

func within(small, large []int32) bool {
	return !slices.ContainsFunc(small, func(id int32) bool {
		_, found := slices.BinarySearch(large, id)
		return !found
	})
}
