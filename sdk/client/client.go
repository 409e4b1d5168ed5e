// Package client is the host's end of the plugin protocol. It starts a plugin,
// calls it, and trusts nothing that comes back: whatever a plugin does wrong
// becomes an error with its name and the cause.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"bionic/sdk"
	"bionic/sdk/wire"
)

const (
	// DefaultPatience is how long a plugin may send nothing before it counts as hung.
	DefaultPatience = time.Minute
	// frozenAfter is how long it may leave a health check unanswered.
	frozenAfter = 10 * time.Second
	tick        = 100 * time.Millisecond
)

// Plugin is a connected model. It serves one call at a time.
type Plugin struct {
	Description

	name     string
	conn     *grpc.ClientConn
	model    wire.ModelClient
	patience time.Duration
	// process is nil for a model served in this process.
	process *process
	stop    func()
}

// Connect describes the model at the other end of conn. Closing the plugin closes conn.
func Connect(ctx context.Context, name string, conn *grpc.ClientConn) (*Plugin, error) {
	p := &Plugin{name: name, conn: conn, patience: DefaultPatience, stop: func() { _ = conn.Close() }}
	return p, p.describe(ctx)
}

// Close ends the plugin and everything that it started.
func (p *Plugin) Close() { p.stop() }

// Alive reports whether the plugin's process is still there.
func (p *Plugin) Alive() bool { return p.process == nil || p.process.alive() }

// watched runs one exchange with the plugin, and cancels it if the plugin hangs,
// freezes or floods its output. The exchange calls heard for each message.
func (p *Plugin) watched(ctx context.Context, cancel context.CancelCauseFunc, exchange func(heard func()) error) error {
	// Ticks are counted, and not time, so that a suspended host blames nobody.
	var silent atomic.Int64
	watching, done := context.WithCancel(ctx)
	defer done()
	go func() {
		if fault := p.watch(watching, &silent); fault != nil {
			cancel(fault)
		}
	}()
	if err := exchange(func() { silent.Store(0) }); err != nil {
		return p.explain(ctx, err)
	}
	return nil
}

// call is [Plugin.watched] for an exchange that has a stream to itself.
func (p *Plugin) call(ctx context.Context, exchange func(ctx context.Context, heard func()) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	return p.watched(ctx, cancel, func(heard func()) error { return exchange(ctx, heard) })
}

func (p *Plugin) watch(ctx context.Context, silent *atomic.Int64) error {
	var unanswered atomic.Int64
	var printedBefore int64
	if p.process != nil {
		printedBefore = p.process.output.written()
	}
	for ticks := time.Tick(tick); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
		if unanswered.Add(1) == 1 {
			go func() {
				_, _ = grpc_health_v1.NewHealthClient(p.conn).Check(ctx, &grpc_health_v1.HealthCheckRequest{Service: "plugin"})
				unanswered.Store(0)
			}()
		}
		switch frozen := min(frozenAfter, p.patience/2); {
		case time.Duration(unanswered.Load())*tick > frozen:
			return faultf("it is stopped or frozen: it did not answer for %v", frozen)
		case time.Duration(silent.Add(1))*tick > p.patience:
			return faultf("it hangs: it sent nothing for %v. A slow model should report progress; BIONIC_PLUGIN_TIMEOUT sets the limit", p.patience)
		case p.process != nil && p.process.output.written()-printedBefore > floodBytes:
			return faultf("it floods its output: over %d MB printed in one call", floodBytes>>20)
		}
	}
}

// Fault is something that a plugin did wrong.
type Fault string

func (f Fault) Error() string { return string(f) }

func faultf(format string, args ...any) error { return Fault(fmt.Sprintf(format, args...)) }

// explain words a failed exchange. A request that the model refused wraps an
// [sdk.InvalidError], and a cancelled call the context's error.
func (p *Plugin) explain(ctx context.Context, err error) error {
	failure, fromPlugin := status.FromError(err)
	switch {
	case ctx.Err() != nil && !errors.As(context.Cause(ctx), new(Fault)):
		return ctx.Err()
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case errors.As(err, new(sdk.InvalidError)):
		if p.process != nil { // it was cut off, and may never notice
			p.process.kill()
			<-p.process.exited
		}
		return fmt.Errorf("%s: %w", p.name, err)
	case errors.Is(err, io.EOF):
		err = Fault("it ended its answer early")
	case !fromPlugin:
	case failure.Code() == codes.InvalidArgument:
		return fmt.Errorf("%s: %w", p.name, sdk.InvalidError(failure.Message()))
	case failure.Code() == codes.ResourceExhausted:
		err = faultf("it sent too large a message (%s); send pieces of about 1 MiB", failure.Message())
	case failure.Code() == codes.Unavailable && p.process != nil:
		err = Fault(cmp.Or(p.process.obituary(), failure.Message()))
	default:
		err = Fault(failure.Message())
	}
	return fmt.Errorf("plugin %s: %w", p.name, err)
}
