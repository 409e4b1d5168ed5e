package target

import (
	"context"
	"os"
	"slices"
	"strings"

	"bionic/internal/fetch"
	"bionic/internal/formats"
	"bionic/internal/host"
	"bionic/internal/refuse"
	"bionic/metrics"
)

// Loader loads targets and remembers the latest, so that a model measured twice
// is trained once. The zero value is ready, and safe for concurrent use.
type Loader struct {
	host  host.Host
	cache cache
}

// NewLoader returns a loader whose plugins get env added to their environment.
func NewLoader(env []string) *Loader { return &Loader{host: host.Host{Env: env}} }

// Close ends the plugins that the loader keeps.
func (l *Loader) Close() { l.host.Close() }

// Offer says what a target has.
type Offer struct{ Graph, Traces bool }

// source is one kind of target. It fills in origin as it works.
type source interface {
	offer(ctx context.Context, origin *Origin) (Offer, error)
	graph(ctx context.Context, origin *Origin) (*metrics.Graph, error)
	traces(ctx context.Context, origin *Origin) (*metrics.Traces, error)
	system(ctx context.Context, origin *Origin) (*metrics.System, error)
}

// Offers says what a target has. For a model it also checks the parameters.
func (l *Loader) Offers(ctx context.Context, t Target, o Options) (Offer, Origin, error) {
	offer, _, err := ask(ctx, l, t, o, source.offer)
	return offer, Origin{}, err
}

// Graph returns a target's graph.
func (l *Loader) Graph(ctx context.Context, t Target, o Options) (*metrics.Graph, Origin, error) {
	return ask(ctx, l, t, o, source.graph)
}

// Traces returns a target's traces.
func (l *Loader) Traces(ctx context.Context, t Target, o Options) (*metrics.Traces, Origin, error) {
	traces, origin, err := ask(ctx, l, t, o, source.traces)
	if err == nil {
		traces, err = adjust(traces, o)
	}
	return traces, origin, err
}

// System returns a target as a runnable system, which lasts until ctx ends.
func (l *Loader) System(ctx context.Context, t Target, o Options) (*metrics.System, Origin, error) {
	system, origin, err := ask(ctx, l, t, o, source.system)
	if err == nil && o.Rate > 0 {
		timed := *system
		system = &timed
		err = setRate(&system.Clock, &system.Rate, o.Rate)
	}
	return system, origin, err
}

func ask[T any](ctx context.Context, l *Loader, t Target, o Options, method func(source, context.Context, *Origin) (T, error)) (value T, origin Origin, err error) {
	s, err := l.resolve(ctx, t, o)
	if err == nil {
		origin.Settings = map[string]any{}
		value, err = method(s, ctx, &origin)
	}
	return value, origin, err
}

// resolve decides what a name stands for. The name of a model or a published
// brain wins over a file of that name, which can be written ./NAME.
func (l *Loader) resolve(ctx context.Context, t Target, o Options) (source, error) {
	if t.Graph != nil || t.Traces != nil || t.System != nil {
		return value{t, o}, nil
	}
	if brain, found := fetch.Brain(t.Name); found {
		path, err := fetch.Cached(ctx, brain)
		return &file{loader: l, name: t.Name, path: path, options: o, credit: brain.About + " (" + brain.Credit + ")"}, err
	}
	if m, err := l.findModel(t.Name, o); m != nil || err != nil {
		return m, err
	}
	info, err := os.Stat(t.Name)
	switch name, _ := splitSpec(t.Name); {
	case err == nil && info.IsDir():
		return nil, refuse.Input("%s is a folder; name a file or a built plugin in it, or give a folder of images to --data", t.Name)
	case err == nil:
		return &file{loader: l, name: t.Name, path: t.Name, options: o}, nil
	case strings.ContainsAny(name, `./\`):
		return nil, refuse.Input("cannot open %s: %w", t.Name, err.(*os.PathError).Err) //nolint:errorlint // as os.Stat documents
	default:
		return nil, refuse.Unknown("model or file", name, slices.Concat(l.Models(), fetch.Brains()))
	}
}

// lacks words what a target that is plain data does not have.
func lacks(name string, want formats.Kind) error {
	if want == formats.Graph {
		return refuse.Input("%w", Lacks(name+" holds traces, and no graph"))
	}
	return refuse.Input("%w", Lacks(name+" holds a graph, and no traces"))
}

func lacksSystem(name string) error {
	return refuse.Input("%w", Lacks(name+" cannot be run from a chosen state: only a model that offers Advance can"))
}
