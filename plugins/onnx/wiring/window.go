package wiring

import "slices"

// window says which places of a map each place of another reads, axis by axis.
type window struct {
	in, out, kernel []int
	// from returns the place on an axis that tap k of place i reads. It may be off the map.
	from func(axis, i, k int) int
}

// taps visits the taps of one place that are on the map, with their numbers in
// the kernel and the places that they read.
func (w *window) taps(place int, visit func(tap, source int)) {
	var at [mostAxes]int
	for axis, dim := range slices.Backward(w.out) {
		at[axis], place = place%dim, place/dim
	}
	w.descend(at[:len(w.out)], 0, 0, 0, visit)
}

func (w *window) descend(at []int, axis, tap, source int, visit func(tap, source int)) {
	if axis == len(at) {
		visit(tap, source)
		return
	}
	for k := range w.kernel[axis] {
		if i := w.from(axis, at[axis], k); 0 <= i && i < w.in[axis] {
			w.descend(at, axis+1, tap*w.kernel[axis]+k, source*w.in[axis]+i, visit)
		}
	}
}

// geometry is the attributes that convolutions and pools share.
type geometry struct {
	strides, dilations, pads []int
	// same says that the padding is whatever keeps the size, and upper that more of it is at the end.
	same, upper bool
}

func (c *call) geometry(x *tensor, kernel []int) geometry {
	n := len(kernel)
	c.require(n > 0 && x.rank() == n+2 && c.count(kernel) > 0 && x.size() > 0,
		"a kernel of shape %v does not suit an input of shape %v", kernel, x.shape)
	mode := c.text("auto_pad", "NOTSET")
	return geometry{
		strides: c.perAxis("strides", n, 1), dilations: c.perAxis("dilations", n, 1), pads: c.perAxis("pads", 2*n, 0),
		same: mode == "SAME_UPPER" || mode == "SAME_LOWER", upper: mode == "SAME_UPPER",
	}
}

// before returns the part of some padding that goes at the start.
func (g geometry) before(total int) int {
	if g.upper {
		return total >> 1
	}
	return total - total>>1
}

// sliding is the window of a convolution or a pool.
func (c *call) sliding(x *tensor, kernel []int) *window {
	g := c.geometry(x, kernel)
	w := &window{in: x.shape[2:], kernel: kernel}
	for axis, size := range w.in {
		stride, span := g.strides[axis], (kernel[axis]-1)*g.dilations[axis]+1
		room := size + g.pads[axis] + g.pads[len(kernel)+axis] - span
		if g.same {
			room = size - 1
			g.pads[axis] = g.before(max(0, room/stride*stride+span-size))
		} else if c.integer("ceil_mode", 0) != 0 {
			// A last window is added unless it would start in the padding.
			room = min(room+stride-1, size+g.pads[axis]-1)
		}
		c.require(room >= 0, "its kernel %v is larger than its input %v", kernel, w.in)
		w.out = append(w.out, room/stride+1)
	}
	w.from = func(axis, i, k int) int { return i*g.strides[axis] + k*g.dilations[axis] - g.pads[axis] }
	return w
}

// spreading is the window of a transposed convolution.
func (c *call) spreading(x *tensor, kernel []int) *window {
	g, n := c.geometry(x, kernel), len(kernel)
	w := &window{in: x.shape[2:], kernel: kernel}
	extra, wanted := c.perAxis("output_padding", n, 0), c.integers(noInput, "output_shape")
	for axis, size := range w.in {
		full := g.strides[axis]*(size-1) + extra[axis] + (kernel[axis]-1)*g.dilations[axis] + 1
		out := full - g.pads[axis] - g.pads[n+axis]
		if len(wanted) >= n {
			out = wanted[len(wanted)-n+axis]
		} else if g.same {
			out = size * g.strides[axis]
		}
		if len(wanted) >= n || g.same {
			g.pads[axis] = g.before(max(0, full-out))
		}
		w.out = append(w.out, out)
	}
	w.from = func(axis, i, k int) int {
		if i += g.pads[axis] - k*g.dilations[axis]; i%g.strides[axis] == 0 {
			return i / g.strides[axis]
		}
		return outside
	}
	return w
}

// windowed merges each map of x through w. The axes before w's are kept.
func (t *tracer) windowed(x *tensor, channelAxis int, w *window) *tensor {
	maps := x.shape[:x.rank()-len(w.in)]
	ids, in, out := t.read(x, channelAxis), product(w.in), t.count(w.out)
	m := merging{shape: slices.Concat(maps, w.out), fanIn: min(in, t.count(w.kernel)), reads: []*tensor{x}}
	m.sources = func(i int, to []int32) []int32 {
		own := ids[i/out*in:]
		w.taps(i%out, func(_, source int) { to = append(to, own[source]) })
		return to
	}
	if !t.ByNeuron && uniform(ids, in) {
		m.sources = func(i int, to []int32) []int32 { return append(to, ids[i/out*in]) }
	} else {
		t.toil(t.count(m.shape), product(w.kernel))
	}
	return t.merge(m)
}

// uniform reports whether each run of ids is all one node.
func uniform(ids []int32, run int) bool {
	for some := range slices.Chunk(ids, run) {
		if slices.Min(some) != slices.Max(some) {
			return false
		}
	}
	return true
}

func pool(c *call) *tensor {
	return c.windowed(c.input(0), 1, c.sliding(c.input(0), c.integers(noInput, "kernel_shape")))
}
