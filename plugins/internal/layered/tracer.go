package layered

import (
	"cmp"
	"context"

	"bionic/sdk"
)

// Tracer turns a net's activity into samples: each neuron's mean over the
// images of a batch, or of an epoch.
type Tracer struct {
	// Emit takes each sample, and must not keep it. It begins as the recorder's Sample.
	Emit func(sample []float64) error
	// PerEpoch is the number of samples in an epoch.
	PerEpoch int

	net     Net
	neurons []sdk.Neuron
	sums    []float64
	images  int
}

// NewTracer begins the traces of a run.
func (j *Job) NewTracer(rec *sdk.Recorder, net Net, neurons []sdk.Neuron) *Tracer {
	t := &Tracer{Emit: rec.Sample, PerEpoch: j.Batches, net: net, neurons: neurons, sums: make([]float64, len(neurons))}
	clock := sdk.TrainingSteps
	if j.Params.Text("sample") == "epoch" {
		clock, t.PerEpoch = sdk.Epochs, 1
	}
	rec.Begin(neurons, clock, 0)
	return t
}

func (t *Tracer) observe(ctx context.Context, images int, endsEpoch bool) error {
	for i, neuron := range t.neurons {
		t.sums[i] += float64(images) * t.net.Activity(neuron)
	}
	if t.images += images; t.PerEpoch == 1 && !endsEpoch {
		return ctx.Err()
	}
	for i := range t.sums {
		t.sums[i] /= float64(t.images)
	}
	err := t.Emit(t.sums)
	clear(t.sums)
	t.images = 0
	return cmp.Or(err, ctx.Err())
}
