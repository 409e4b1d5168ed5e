package target

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bionic/internal/formats"
	"bionic/internal/host"
	"bionic/internal/refuse"
	"bionic/internal/result"
	"bionic/metrics"
	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/wire"
)

// responses reads a file of activations, with a layer for each array.
func (f *file) responses(ctx context.Context, origin *Origin) (*metrics.Responses, error) {
	tensors, err := formats.ReadTensors(ctx, f.path, f.options.Variable)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, t := range tensors {
		names = append(names, t.Name)
	}
	if names, err = (&sdk.Request{Layers: f.options.Layers}).Chosen(names, names...); err != nil {
		return nil, refuse.Input("%s: %w", f.name, err)
	}
	r, err := formats.Activations(slices.DeleteFunc(tensors, func(t formats.Tensor) bool { return !slices.Contains(names, t.Name) }))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	sum, err := f.loader.checksum(ctx, f.path)
	origin.Inputs = append(origin.Inputs, result.Input{Kind: "file", Name: f.name, SHA256: sum})
	return r, err
}

// responses shows the model its stimuli. They last until ctx ends.
func (m *model) responses(ctx context.Context, origin *Origin) (*metrics.Responses, error) {
	d, err := m.describe(ctx)
	if err != nil {
		return nil, err
	}
	name, program := filepath.Base(cmp.Or(m.file, m.program.Name)), m.program
	if !d.Responds && m.file == "" {
		return nil, refuse.Input("%w", Lacks(name+" does not respond to stimuli: only a model that offers Respond does"))
	}
	if m.options.Shown == nil {
		return nil, refuse.Input("%s needs stimuli to respond to; add --stimuli PATH, or name a brain that has its own", name)
	}
	req, _, err := m.request(ctx, true, origin)
	if err != nil {
		return nil, err
	}
	if req.Shown = m.options.Shown; m.file != "" {
		req.Untrained = m.options.Untrained
		if program, err = host.ONNXRuntime(name); err != nil {
			return nil, err
		}
	}
	shown := newStages(ctx, name)
	defer shown.end()
	s := &spool{stimuli: req.Shown.Len()}
	err = m.loader.host.Use(ctx, program, func(plugin *client.Plugin) (err error) {
		s.layers, err = plugin.Respond(ctx, req, shown.progress, s.add)
		return err
	})
	context.AfterFunc(ctx, s.remove)
	r := &metrics.Responses{Store: s}
	for _, layer := range s.layers {
		r.Layers = append(r.Layers, metrics.Layer(layer))
	}
	return r, err
}

// spool keeps each layer's responses in a temporary file. They come stimulus by
// stimulus, are measured unit by unit, and may not fit in memory.
type spool struct {
	stimuli int
	layers  []sdk.Layer
	files   []*os.File
}

func (s *spool) add(layer int, packed []byte) error {
	if layer == len(s.files) {
		file, err := os.CreateTemp("", "bionic-responses")
		if err != nil {
			return err
		}
		_ = os.Remove(file.Name()) // where an open file can lose its name, a kill then leaves nothing
		s.files = append(s.files, file)
	}
	if _, err := s.files[layer].Write(packed); err != nil {
		return refuse.Input("no room for the responses (%w); choose fewer --layers, or set TMPDIR to a larger disk", err)
	}
	return nil
}

func (s *spool) remove() {
	for _, file := range s.files {
		_, _ = file.Close(), os.Remove(file.Name())
	}
}

func (s *spool) Size() (stimuli, units int) {
	for _, layer := range s.layers {
		units += layer.Size
	}
	return s.stimuli, units
}

func (s *spool) Read(stimulus, from int, into []float32) error {
	for i, layer := range s.layers {
		if own := into[:min(len(into), max(0, layer.Size-from))]; len(own) > 0 {
			if _, err := s.files[i].ReadAt(wire.Bytes(own), 4*(int64(stimulus)*int64(layer.Size)+int64(from))); err != nil {
				return err
			}
			into, from = into[len(own):], from+len(own)
		}
		from -= layer.Size
	}
	return nil
}
