// Package parallel spreads independent pieces of work over the cores so that
// the result does not depend on how many there are.
package parallel

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls do(i) for each i in [0, n), on all cores. It stops early at the
// first error or when ctx ends. To keep results independent of the core count,
// write piece i's result to slot i and combine the slots afterwards.
func For(ctx context.Context, n int, do func(i int) error) error {
	return Each(ctx, n, func() struct{} { return struct{}{} }, func(_ struct{}, i int) error { return do(i) })
}

// Few is [For] on at most 4 cores, for pieces that each hold much memory.
func Few(ctx context.Context, n int, do func(i int) error) error {
	return spread(ctx, n, 4, func() struct{} { return struct{}{} }, func(_ struct{}, i int) error { return do(i) })
}

// Each is [For] with scratch space: each worker calls scratch once and passes
// the value to all its pieces.
func Each[S any](ctx context.Context, n int, scratch func() S, do func(s S, i int) error) error {
	return spread(ctx, n, n, scratch, do)
}

func spread[S any](ctx context.Context, n, workers int, scratch func() S, do func(s S, i int) error) error {
	spreading.Add(1)
	defer spreading.Add(-1)
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(n, workers, runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			// A panic on this goroutine would otherwise take a kernel and its variables down.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
				}
			}()
			s := scratch()
			for i := int(next.Add(1)) - 1; i < n && err == nil; i = int(next.Add(1)) - 1 {
				if err = ctx.Err(); err == nil {
					err = do(s, i)
				}
			}
			return err
		})
	}
	return group.Wait()
}

// Rand returns the random source of one piece of work. Sources of different
// seeds or pieces are unrelated.
func Rand(seed uint64, piece int) *rand.Rand {
	// PCG's streams are correlated for nearby seeds, so pass both through it once.
	mix := rand.NewPCG(seed, uint64(piece))
	return rand.New(rand.NewPCG(mix.Uint64(), mix.Uint64()))
}
