package formats

import (
	"context"

	"bionic/internal/refuse"
	"bionic/metrics"
)

// Read reads a graph or traces.
func Read(_ context.Context, path string, _ Options) (*File, error) {
	return nil, refuse.Input("%s: this format is not read yet", path)
}

// WriteGraph writes a graph in the format that the extension names.
func WriteGraph(path string, g *metrics.Graph) error { return WriteBoth(path, g, nil) }

// WriteTraces writes traces in the format that the extension names.
func WriteTraces(path string, t *metrics.Traces) error { return WriteBoth(path, nil, t) }

// WriteBoth writes a graph and traces to one .npz file.
func WriteBoth(path string, _ *metrics.Graph, _ *metrics.Traces) error {
	return refuse.Input("%s: this format is not written yet", path)
}
