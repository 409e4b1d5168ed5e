package score

import (
	"context"
	"errors"

	"bionic/metrics"
)

// Reading is the value of an index, and its standard error.
type Reading struct{ Value, Error float64 }

// Profile is the indices of one target. A part has all its indices or none.
type Profile struct {
	// Readings is keyed by the name of the index.
	Readings map[string]Reading
	// Missing says why, for each part that has no readings.
	Missing map[Part]metrics.Undefined
	// Discounted lists the indices that were lowered to 0.
	Discounted []Discount
	// Wiring and Windows say what was measured. They are zero where nothing was.
	Wiring  Wiring
	Windows Windows
}

// Measure reads the indices of a graph and of traces, either of which may be nil.
// What cannot be measured is no error, but a missing part.
func Measure(ctx context.Context, g *metrics.Graph, t *metrics.Traces, seed uint64) (*Profile, error) {
	p := &Profile{Readings: map[string]Reading{}, Missing: map[Part]metrics.Undefined{}}
	if err := p.excuse(p.readGraph(ctx, g, seed), Structure); err != nil {
		return nil, err
	}
	if err := p.excuse(p.readTraces(ctx, t), Synchrony, Dynamics); err != nil {
		return nil, err
	}
	return p, nil
}

// excuse marks parts as missing if err is an [metrics.Undefined], and returns any other error.
func (p *Profile) excuse(err error, parts ...Part) error {
	var why metrics.Undefined
	if !errors.As(err, &why) {
		return err
	}
	for _, part := range parts {
		p.Missing[part] = why
	}
	return nil
}

// values holds one estimate of some indices, by name.
type values map[string]float64

// column returns one index of each estimate.
func column(estimates []values, name string) []float64 {
	all := make([]float64, len(estimates))
	for i, estimate := range estimates {
		all[i] = estimate[name]
	}
	return all
}
