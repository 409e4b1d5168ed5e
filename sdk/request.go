package sdk

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Request is what the host asks of a model.
type Request struct {
	Params Params
	Seed   uint64
	// Data is set for models that ask for it; see [Description.UsesData].
	Data *Dataset
	// ByNeuron asks for a graph with a node for every neuron. Otherwise a node is
	// a unit: a whole feature map, where the model has them, or else a neuron.
	ByNeuron bool
	// Record names the neurons whose traces are wanted; see [Request.Select].
	Record []string
	// Samples is how long a simulation should run; 0 leaves it to the model.
	Samples int
	// Stimuli are applied by models that take one.
	Stimuli []Stimulus
	// Test asks for the model's performance on held-out data, as "accuracy".
	Test bool
	// Untrained asks for the model with its first weights, which Run must not change.
	Untrained bool
	// AtRest asks for a run with the input held at its mean, and with noise of its
	// own on each unit. Whatever synchrony remains comes from the coupling.
	AtRest bool
	// Spikes asks for a run that reports spikes, and need not report samples; see [Recorder.BeginSpikes].
	Spikes bool
	// Layers names those that the host will keep of the graph, or is "all". It
	// matters only to a model that otherwise leaves some of its layers out.
	Layers []string
	// Shown is the stimuli of [Responder.Respond].
	Shown *Shown
	// MemoryLimit is in bytes; see [Request.Reserve]. Zero is no limit.
	MemoryLimit float64
	// Progress is [Recorder.Progress] for the time that [Advancer.System] takes, as to train.
	// A host may set it to hear of that.
	Progress func(stage string, done, total int)
}

// Stimulus is an input held on from sample From up to sample To, counted from 0.
type Stimulus struct {
	From, To int
	// Values has one value an input. If empty, the model uses its own test pattern.
	Values []float64
}

// Dataset is a set of labelled grey images of one size.
type Dataset struct {
	Name          string
	Width, Height int
	// Classes names each class.
	Classes     []string
	Train, Test Images
}

// Images holds one byte a pixel, row by row and image after image.
type Images struct {
	Pixels []byte
	// Labels gives each image's index in [Dataset.Classes].
	Labels []int
}

// Len returns the number of images.
func (s Images) Len() int { return len(s.Labels) }

// At returns the pixels of image i.
func (s Images) At(i int) []byte {
	size := len(s.Pixels) / s.Len()
	return s.Pixels[i*size : (i+1)*size]
}

// Rand returns a new random source of the request's seed. Give each purpose,
// such as wiring or noise, its own stream number.
func (r *Request) Rand(stream uint64) *rand.Rand {
	mix := rand.NewPCG(r.Seed, stream)
	return rand.New(rand.NewPCG(mix.Uint64(), mix.Uint64()))
}

// Reserve returns an error if work, such as "a layer of 1e9 neurons", needs
// more bytes than the host allows. Call it before allocating.
func (r *Request) Reserve(work string, bytes float64) error {
	if r.MemoryLimit > 0 && bytes > r.MemoryLimit {
		return Invalidf("%s needs about %.3g GB of memory, and the limit is %.3g GB (GOMEMLIMIT sets it)",
			work, bytes/1e9, r.MemoryLimit/1e9)
	}
	return nil
}

// Layer is a named group of neurons.
type Layer struct {
	Name string
	Size int
}

// Neuron is one neuron chosen by [Request.Select].
type Neuron struct {
	// Layer indexes the layers given to Select, and Index counts from 0 within it.
	Layer, Index int
	// Name is "layer:number", with the number counted from 1 as in the paper.
	Name string
}

// Select resolves [Request.Record], or usual where that is empty. Each entry is
// a layer ("hidden1"), one of its neurons ("hidden1:5") or a range ("hidden1:1-8"),
// and "all" is every layer.
// A range in usual is cut to the size of its layer.
func (r *Request) Select(layers []Layer, usual ...string) ([]Neuron, error) {
	wanted, lenient := r.Record, false
	if len(wanted) == 0 {
		wanted, lenient = usual, true
	}
	if slices.Equal(wanted, []string{"all"}) {
		wanted = nil
		for _, layer := range layers {
			wanted = append(wanted, layer.Name)
		}
	}
	var neurons []Neuron
	for _, entry := range wanted {
		name, numbers, ranged := strings.Cut(entry, ":")
		layer, err := findLayer(layers, name)
		if err != nil {
			return nil, err
		}
		size := layers[layer].Size
		first, last := 1, size
		if ranged {
			first, last = parseRange(numbers)
		}
		if lenient {
			last = min(last, size)
		}
		if first < 1 || last < first || last > size {
			return nil, Invalidf("cannot record %q: %s has neurons 1-%d", entry, name, size)
		}
		for number := first; number <= last; number++ {
			neurons = append(neurons, Neuron{layer, number - 1, fmt.Sprintf("%s:%d", name, number)})
		}
	}
	return neurons, nil
}

func findLayer(layers []Layer, name string) (int, error) {
	names := make([]string, len(layers))
	for i, layer := range layers {
		if layer.Name == name {
			return i, nil
		}
		names[i] = layer.Name
	}
	return 0, Invalidf("cannot record %q; the layers are: %s", name, strings.Join(names, ", "))
}

// parseRange reads "3" or "3-8". What is not a number becomes 0, which no layer has.
func parseRange(text string) (first, last int) {
	from, to, ranged := strings.Cut(text, "-")
	if !ranged {
		to = from
	}
	first, _ = strconv.Atoi(from)
	last, _ = strconv.Atoi(to)
	return first, last
}

// InvalidError is a fault in what the user asked for, and not in the model.
type InvalidError string

func (e InvalidError) Error() string { return string(e) }

// Invalidf formats an [InvalidError]. Name the value and say what is allowed.
func Invalidf(format string, args ...any) error {
	return InvalidError(fmt.Sprintf(format, args...))
}
