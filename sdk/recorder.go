package sdk

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"bionic/sdk/wire"
)

// Recorder streams a run to the host. Its methods block while the host is
// behind. It is not safe for concurrent use.
type Recorder struct {
	ctx      context.Context
	send     func(*wire.Output) error
	err      error
	channels int
	samples  []float64
	flushed  time.Time // so that a slow run is not taken for a hung one
	reported time.Time
	graph    *Graph
}

// Begin says which neurons each sample holds, and what passes between samples.
// Rate is in samples a second when clock is Seconds, and otherwise 0.
func (r *Recorder) Begin(neurons []Neuron, clock Clock, rate float64) {
	names := make([]string, len(neurons))
	for i, neuron := range neurons {
		names[i] = neuron.Name
	}
	r.channels = len(names)
	r.emit(&wire.Output{Part: &wire.Output_Traces{Traces: &wire.Traces{Channels: names, Clock: string(clock), Rate: rate}}})
}

// Sample records one value for each neuron given to [Recorder.Begin], and does
// not keep the slice. An error means that the run should end: return it.
func (r *Recorder) Sample(values []float64) error {
	if len(values) != r.channels && r.err == nil {
		r.err = fmt.Errorf("a sample has %d values, but Begin named %d neurons", len(values), r.channels)
	}
	if r.samples = append(r.samples, values...); 8*len(r.samples) >= wire.ChunkBytes || time.Since(r.flushed) > time.Second {
		r.flush()
	}
	return cmp.Or(r.err, r.ctx.Err())
}

// Progress says how far a stage, such as "training", has come. Call it as often
// as is handy: it is passed on a few times a second.
func (r *Recorder) Progress(stage string, done, total int) {
	if time.Since(r.reported) > 100*time.Millisecond {
		r.reported = time.Now()
		r.emit(&wire.Output{Part: &wire.Output_Progress{Progress: &wire.Progress{Label: stage, Done: int64(done), Total: int64(total)}}})
	}
}

// Scalar reports a number, such as "accuracy". A name reported several times
// makes a curve. Report "loss" once an epoch: it is shown while the model trains.
func (r *Recorder) Scalar(name string, value float64) {
	r.emit(&wire.Output{Part: &wire.Output_Scalar{Scalar: &wire.Scalar{Name: name, Value: value}}})
}

// TrainedGraph returns where a model that learns draws its network at the end
// of the run, or nil if the host does not want it.
func (r *Recorder) TrainedGraph() *Graph { return r.graph }

func (r *Recorder) flush() {
	if len(r.samples) > 0 {
		r.emit(&wire.Output{Part: &wire.Output_Samples{Samples: wire.Bytes(r.samples)}})
	}
	r.samples, r.flushed = r.samples[:0], time.Now()
}

func (r *Recorder) close() error {
	r.flush()
	if r.graph != nil {
		return cmp.Or(r.err, r.graph.close())
	}
	return r.err
}

func (r *Recorder) emit(output *wire.Output) {
	if r.err == nil {
		r.err = r.send(output)
	}
}
