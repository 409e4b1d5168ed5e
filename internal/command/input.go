package command

import (
	"context"
	"time"

	"bionic/internal/target"
	"bionic/metrics"
)

// Graph returns the graph of the call's target. With trained, a model that
// learns is trained first, so that its weights mean something. The graph may be
// shared: do not change it. A target that has none gives a [target.Lacks] error.
func (c *Call) Graph(ctx context.Context, trained bool) (*metrics.Graph, error) {
	return load(ctx, c, func(ctx context.Context, t target.Target, o target.Options) (*metrics.Graph, target.Origin, error) {
		o.Trained = trained
		return c.Loader.Graph(ctx, t, o)
	})
}

// Traces returns the traces of the call's target, which are all finite. They
// may be shared: do not change them. A target that has none gives a
// [target.Lacks] error.
func (c *Call) Traces(ctx context.Context) (*metrics.Traces, error) {
	return load(ctx, c, c.Loader.Traces)
}

// System returns the call's target as a runnable system, which lasts until ctx
// ends. A target that is not one gives a [target.Lacks] error.
func (c *Call) System(ctx context.Context) (*metrics.System, error) {
	return load(ctx, c, c.Loader.System)
}

// Ask runs a method of the loader on the call's target with the call's options,
// and keeps what it says of the result's origin.
func load[T any](ctx context.Context, c *Call, method func(context.Context, target.Target, target.Options) (T, target.Origin, error)) (value T, err error) {
	options, err := c.TargetOptions()
	if err != nil {
		return value, err
	}
	start := time.Now()
	value, origin, err := method(ctx, c.Args[0], options)
	c.reading += time.Since(start)
	c.origin.Merge(origin)
	return value, err
}

// TargetOptions gathers the options that say how a target is read.
func (c *Call) TargetOptions() (target.Options, error) {
	return target.Options{Seed: c.Seed()}, nil
}
