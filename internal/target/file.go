package target

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"golang.org/x/sync/errgroup"

	"bionic/internal/fingerprint"
	"bionic/internal/formats"
	"bionic/internal/result"
	"bionic/metrics"
)

// file is a target that is a graph or trace file.
type file struct {
	loader     *Loader
	name, path string
	options    Options
	// credit says whose data a published brain is.
	credit string
}

type checkedFile struct {
	*formats.File
	sha256 string
}

func (c checkedFile) holds(want formats.Kind) bool {
	return c.File != nil && (want != formats.Graph || c.Graph != nil) && (want != formats.Traces || c.Traces != nil)
}

func (f *file) offer(ctx context.Context, origin *Origin) (Offer, error) {
	content, err := f.read(ctx, formats.Any, origin)
	if err != nil {
		return Offer{}, err
	}
	return Offer{content.Graph != nil, content.Traces != nil}, nil
}

func (f *file) graph(ctx context.Context, origin *Origin) (*metrics.Graph, error) {
	content, err := f.read(ctx, formats.Graph, origin)
	if err != nil {
		return nil, err
	}
	return content.Graph, nil
}

func (f *file) traces(ctx context.Context, origin *Origin) (*metrics.Traces, error) {
	content, err := f.read(ctx, formats.Traces, origin)
	if err != nil {
		return nil, err
	}
	return recorded(f.name, content.Traces, f.options, origin)
}

func (f *file) system(context.Context, *Origin) (*metrics.System, error) {
	return nil, lacksSystem(f.name)
}

func (f *file) read(ctx context.Context, want formats.Kind, origin *Origin) (*formats.File, error) {
	o := f.options
	options := formats.Options{
		As: cmp.Or(o.As, "auto"), Variable: o.Variable, Channels: cmp.Or(o.Channels, "auto"), Rate: o.Rate, Record: o.Record,
	}
	stamp := fingerprint.Stamp(f.path)
	// What the file is by itself, if that is known, serves a command that wants just that.
	if known, _ := f.loader.cache.peek(key("file", stamp, options)).(checkedFile); !known.holds(want) {
		options.Want = want
	}
	content, err := remember(ctx, &f.loader.cache, key("file", stamp, options), func() (checkedFile, int, error) {
		content, err := readChecked(ctx, f.path, options)
		if err != nil {
			return content, 0, err
		}
		return content, graphBytes(content.Graph) + tracesBytes(content.Traces), nil
	})
	if err != nil {
		return nil, err
	}
	if !content.holds(want) {
		as := map[formats.Kind]string{formats.Graph: "--as edges or --as matrix", formats.Traces: "--as traces"}[want]
		return nil, fmt.Errorf("%w; if it is a table that was taken for the wrong thing, say %s", lacks(f.name, want), as)
	}
	if f.credit != "" {
		origin.Notes = append(origin.Notes, f.credit)
	}
	origin.Notes = append(origin.Notes, content.Notes...)
	origin.Inputs = append(origin.Inputs, result.Input{Kind: "file", Name: f.name, SHA256: content.sha256})
	return content.File, nil
}

func readChecked(ctx context.Context, path string, options formats.Options) (content checkedFile, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var summing errgroup.Group
	// A pipe can be read only once.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		summing.Go(func() (err error) {
			content.sha256, err = fingerprint.SHA256(ctx, path)
			return err
		})
	}
	if content.File, err = formats.Read(ctx, path, options); err != nil {
		cancel()
	}
	err = cmp.Or(err, summing.Wait())
	return content, err
}
