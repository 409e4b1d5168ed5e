package sdk

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"

	"bionic/sdk/wire"
)

// Responder is a model whose layers can be compared with a brain's responses.
type Responder interface {
	// Respond shows each of [Request.Shown] to the model, trained unless
	// [Request.Untrained] is set, and gives the layers' activity to [Recorder.Pattern].
	Respond(ctx context.Context, req *Request, rec *Recorder) error
}

// Shown is a set of stimuli of one shape.
type Shown struct {
	// Shape begins with the number of stimuli.
	Shape []int
	// Values has the last index varying fastest.
	Values []float32
	// Images says that the shape is stimuli × channels × height × width, with one
	// channel or with red, green and blue, and that values run from 0 to 1.
	Images bool
}

// Len returns the number of stimuli.
func (s *Shown) Len() int { return s.Shape[0] }

// At returns stimulus i.
func (s *Shown) At(i int) []float32 {
	size := len(s.Values) / s.Len()
	return s.Values[i*size : (i+1)*size]
}

// Grey returns the luma of each image, stretched to a size by bilinear interpolation.
func (s *Shown) Grey(size image.Point) (Images, error) {
	if !s.Images {
		return Images{}, Invalidf("it takes images, and the stimuli are arrays of %s numbers; give image files, or an array of uint8", Format(s.Shape[1:]))
	}
	luma := map[int][]float32{1: {1}, 3: {0.299, 0.587, 0.114}}[s.Shape[1]]
	height, width := s.Shape[2], s.Shape[3]
	grey, sums := Images{Labels: make([]int, s.Len()), Pixels: make([]byte, 0, s.Len()*size.X*size.Y)}, make([]float32, size.X)
	for i := range s.Len() {
		for y := range size.Y {
			top, bottom, down := between(y, size.Y, height)
			clear(sums)
			for c, weight := range luma {
				upper, lower := s.At(i)[(c*height+top)*width:], s.At(i)[(c*height+bottom)*width:]
				for x := range sums {
					left, right, across := between(x, size.X, width)
					above, below := upper[left]+across*(upper[right]-upper[left]), lower[left]+across*(lower[right]-lower[left])
					sums[x] += weight * (above + down*(below-above))
				}
			}
			for _, sum := range sums {
				grey.Pixels = append(grey.Pixels, byte(min(255, 255*sum+0.5)))
			}
		}
	}
	return grey, nil
}

// between places pixel i of n among so many source pixels: its two neighbours, and the second's share.
func between(i, n, source int) (first, second int, share float32) {
	at := max(0, (float32(i)+0.5)*float32(source)/float32(n)-0.5)
	return int(at), min(int(at)+1, source-1), at - float32(int(at))
}

// Chosen returns those of a model's layers that [Request.Layers] asks for, or usual if it names none.
func (r *Request) Chosen(all []string, usual ...string) ([]string, error) {
	if len(r.Layers) == 0 {
		return usual, nil
	}
	if slices.Equal(r.Layers, []string{"all"}) {
		return all, nil
	}
	for _, name := range r.Layers {
		if !slices.Contains(all, name) {
			return nil, Invalidf("it has no layer %q; the layers are: %s", name, strings.Join(all, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !slices.Contains(r.Layers, name) }), nil
}

// Pattern records a layer's activity for its next stimulus, and does not keep the
// slice. An error means that the call should end: return it.
func (r *Recorder) Pattern(layer string, activity []float32) error {
	_ = wire.SendPieces(wire.Bytes(activity), func(piece []byte) error {
		r.emit(&wire.Output{Part: &wire.Output_Patterns{Patterns: &wire.Patterns{Layer: layer, Units: int64(len(activity)), Values: piece}}})
		return r.err
	})
	return cmp.Or(r.err, r.ctx.Err())
}
