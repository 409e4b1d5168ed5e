package target

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/host"
	"bionic/internal/refuse"
	"bionic/metrics"
	"bionic/sdk"
	"bionic/sdk/client"
)

// Run is what a model reported as it trained or was simulated.
type Run struct {
	Traces  *metrics.Traces
	Scalars []client.Scalar
}

// Run trains or simulates a model.
func (l *Loader) Run(ctx context.Context, t Target, o Options) (*Run, Origin, error) {
	origin := Origin{Settings: map[string]any{}}
	m, err := l.modelOf(ctx, t, o)
	if err != nil {
		return nil, origin, err
	}
	run, err := m.run(ctx, &origin)
	t.disguise(&origin)
	return run, origin, err
}

func (m *model) traces(ctx context.Context, origin *Origin) (*metrics.Traces, error) {
	run, err := m.run(ctx, origin)
	if err != nil {
		return nil, err
	}
	if run.Traces.Samples() == 0 {
		return nil, refuse.Input("%w", Lacks(m.program.Name+" ran, but recorded no samples"))
	}
	return run.Traces, nil
}

func (m *model) spikes(ctx context.Context, origin *Origin) (*metrics.Spikes, error) {
	d, err := m.describe(ctx)
	if err != nil {
		return nil, err
	}
	if !d.Spikes {
		return nil, refuse.Input("%w", Lacks(cmp.Or(m.file, m.program.Name)+" gives no spikes"))
	}
	m.spiking = true
	recording, err := m.activity(ctx, origin)
	if err != nil {
		return nil, err
	}
	trains := recording.Trains
	if trains == nil {
		return nil, refuse.Input("%w", Lacks(m.program.Name+" ran, but reported no spikes"))
	}
	spikes := &metrics.Spikes{Names: trains.Names, Times: trains.Times, To: trains.Duration, Bin: trains.Step}
	spikes.Driven = !m.options.AtRest && (driven(recording) || len(m.options.Stimuli) > 0)
	if trains.Clock == sdk.Seconds {
		return spikes, nil
	}
	rate := m.options.Rate
	if rate == 0 {
		return nil, refuse.Input("%w", Lacks(m.program.Name+" counts steps, and spikes need seconds: give --rate, or dt"))
	}
	spikes.Times, spikes.To, spikes.Bin = nil, trains.Duration/rate, trains.Step/rate
	for _, steps := range trains.Times {
		spikes.Times = append(spikes.Times, floats.ScaleTo(make([]float64, len(steps)), 1/rate, steps))
	}
	return spikes, nil
}

// activity runs the model for its traces or spikes.
func (m *model) activity(ctx context.Context, origin *Origin) (*client.Recording, error) {
	d, err := m.describe(ctx)
	if err != nil {
		return nil, err
	}
	o := &m.options
	if len(o.Record) == 0 {
		o.Record = o.Layers
	}
	// A model that only a stimulus drives is at rest without it.
	improvised := o.AtRest && !d.Rests
	if improvised {
		o.Stimuli = nil
	}
	recording, err := m.record(ctx, origin, false)
	switch {
	case err != nil:
		return nil, err
	case improvised && driven(recording):
		return nil, refuse.Input("%w", Lacks(m.program.Name+" offers no run at rest"))
	case o.Untrained && !d.Learns && (recording.Graph != nil || metrics.Clock(recording.Clock).Training()):
		return nil, refuse.Input("%w", Lacks(m.program.Name+" offers no run with its first weights"))
	case o.AtRest:
		o.Stimuli = nil
	}
	return recording, nil
}

// driven reports whether the units shared an input, as they do the examples and batches that are not time.
func driven(recording *client.Recording) bool {
	return recording.Driven || recording.Samples > 0 && !metrics.Clock(recording.Clock).Running()
}

func (m *model) run(ctx context.Context, origin *Origin) (*Run, error) {
	recording, err := m.activity(ctx, origin)
	if err != nil {
		return nil, err
	}
	o := m.options
	run := &Run{Scalars: recording.Scalars, Traces: &metrics.Traces{
		Channels: recording.Channels, Names: recording.Names,
		Clock: metrics.Clock(recording.Clock), Rate: recording.Rate, Unit: recording.Unit,
		Unmixed: true, Driven: !o.AtRest && (driven(recording) || len(o.Stimuli) > 0),
	}}
	if len(o.Stimuli) > 0 && run.Traces.Clock.Training() {
		o.Stimuli = nil
		origin.Notes = append(origin.Notes, fmt.Sprintf("The traces of %s are over training, so it took no stimulus.", m.program.Name))
	}
	for _, stimulus := range o.Stimuli {
		if stimulus.From >= recording.Samples {
			return nil, refuse.Input("the stimulus begins at sample %d, and %s recorded %d; ask for more with --samples",
				stimulus.From+1, m.program.Name, recording.Samples)
		}
		run.Traces.Stimuli = append(run.Traces.Stimuli, metrics.Span{From: stimulus.From, To: min(stimulus.To, recording.Samples)})
	}
	if o.Samples > 0 && o.Samples != recording.Samples {
		origin.Notes = append(origin.Notes, fmt.Sprintf("The model %s recorded %d samples, and not the %d asked for: its own parameters set its length.",
			m.program.Name, recording.Samples, o.Samples))
	}
	return run, nil
}

// record runs the model, or remembers that it has.
func (m *model) record(ctx context.Context, origin *Origin, withGraph bool) (*client.Recording, error) {
	d, err := m.describe(ctx)
	if err != nil {
		return nil, err
	}
	if !d.Runs {
		return nil, refuse.Input("%w", Lacks(cmp.Or(m.file, m.program.Name)+" gives structure only: it cannot be run, so it has no traces"))
	}
	req, identity, err := m.request(ctx, true, origin)
	if err != nil {
		return nil, err
	}
	// The trained graph by unit is small, and having it spares a second training.
	withGraph = withGraph || !m.options.ByNeuron() || m.loader.cache.peek(key("run", identity, true)) != nil
	return remember(ctx, &m.loader.cache, key("run", identity, withGraph), func() (recording *client.Recording, bytes int, err error) {
		err = m.loader.host.Use(ctx, m.program, func(plugin *client.Plugin) (err error) {
			shown := newStages(ctx, m.program.Name)
			defer shown.end()
			recording, err = plugin.Run(ctx, req, client.RunOptions{TrainedGraph: withGraph, Progress: shown.progress, Scalar: shown.scalar})
			return err
		})
		if err != nil {
			return nil, 0, err
		}
		if recording.Graph != nil {
			bytes = 16 * recording.Graph.Edges
		}
		if recording.Trains != nil {
			bytes += (&metrics.Spikes{Times: recording.Trains.Times}).Bytes()
		}
		return recording, bytes + 8*recording.Samples*len(recording.Names), nil
	})
}

func (m *model) system(ctx context.Context, origin *Origin) (*metrics.System, error) {
	d, err := m.describe(ctx)
	if err != nil {
		return nil, err
	}
	if !d.Advances {
		return nil, lacks(cmp.Or(m.file, m.program.Name), nil, metrics.SystemKind)
	}
	if m.options.Untrained && !d.Learns && d.Plasticity != sdk.NotPlastic {
		return nil, refuse.Input("%w", Lacks(m.program.Name+" offers no run with its first weights"))
	}
	req, _, err := m.request(ctx, true, origin)
	if err != nil {
		return nil, err
	}
	plugin, err := m.loader.host.Borrow(ctx, m.program)
	if err != nil {
		return nil, err
	}
	shown := newStages(ctx, m.program.Name)
	req.Progress = shown.progress
	remote, err := plugin.System(ctx, req)
	shown.end()
	if err != nil {
		plugin.Close()
		return nil, host.Blame(err)
	}
	// The plugin is unsound from the start of a call until that call ends well.
	var unsound atomic.Bool
	context.AfterFunc(ctx, func() { m.loader.host.Return(m.program, plugin, !unsound.Load()) })
	return &metrics.System{
		State: remote.State, Clock: metrics.Clock(remote.Clock), Rate: remote.Rate,
		Steps: remote.Steps, Interval: remote.Interval, Float32: remote.Float32,
		Advance: func(ctx context.Context, states [][]float64, from, steps int) error {
			unsound.Store(true)
			err := remote.Advance(ctx, states, from, steps)
			unsound.Store(err != nil)
			return host.Blame(err)
		},
	}, nil
}
