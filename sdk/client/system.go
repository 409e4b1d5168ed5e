package client

import (
	"context"
	"slices"

	"bionic/sdk"
	"bionic/sdk/wire"
)

// System is a model being stepped from states of the host's choosing. Its
// fields are those of [sdk.System].
type System struct {
	State           []float64
	Clock           sdk.Clock
	Rate            float64
	Steps, Interval int
	Float32         bool

	plugin *Plugin
	// joins says that many states may share a message, which Python needs for speed.
	joins  bool
	stream wire.Model_AdvanceClient
	// life is the stream's context, and end cancels it.
	life context.Context
	end  context.CancelCauseFunc
}

// System opens the model for stepping, until ctx ends or a call fails.
func (p *Plugin) System(ctx context.Context, req *sdk.Request) (*System, error) {
	s := &System{plugin: p}
	s.life, s.end = context.WithCancelCause(ctx)
	return s, s.exchange(ctx, func(heard func()) (err error) {
		if s.stream, err = p.model.Advance(s.life); err != nil {
			return err
		}
		if err := sendRequest(s.stream.Send, encodeRequest(req), req.Data); err != nil {
			return err
		}
		first, err := s.stream.Recv()
		for spent := newBudget(req); err == nil && first.GetProgress() != nil; first, err = s.stream.Recv() {
			heard()
			if p := first.GetProgress(); req.Progress != nil {
				req.Progress(p.Label, int(p.Done), int(p.Total))
			}
			if err := spent.spend(messageBytes); err != nil {
				return err
			}
		}
		if err != nil {
			return err
		}
		if err := s.begin(first.GetSystem(), newBudget(req)); err != nil {
			return err
		}
		if err := s.receive(s.State, heard); err != nil {
			return err
		}
		if i := firstNotFinite(s.State); i >= 0 {
			return faultf("variable %d of its first state is %v", i, s.State[i])
		}
		return nil
	})
}

func (s *System) begin(system *wire.System, budget *budget) error {
	if system.GetDimension() < 1 || system.Steps < 0 || system.Interval < 0 {
		return faultf("its system has %d variables, %d steps and an interval of %d",
			system.GetDimension(), system.GetSteps(), system.GetInterval())
	}
	if err := budget.spend(8 * float64(system.Dimension)); err != nil {
		return err
	}
	s.State, s.Clock, s.Rate = make([]float64, system.Dimension), sdk.Clock(system.Clock), system.Rate
	s.Steps, s.Interval, s.Float32 = int(system.Steps), int(system.Interval), system.Float32
	s.joins = system.Joins
	return checkClock(s.Clock, s.Rate)
}

// Advance moves each state, in place, from step from to step from+steps. A state
// may come back infinite: that is a system that diverges, and no fault.
func (s *System) Advance(ctx context.Context, states [][]float64, from, steps int) error {
	order := &wire.Steps{Start: int64(from), Steps: int64(steps), States: int32(len(states)), Joined: s.joins}
	if !s.joins {
		return s.advance(ctx, order, states)
	}
	joined := slices.Concat(states...)
	err := s.advance(ctx, order, [][]float64{joined})
	for _, state := range states {
		joined = joined[copy(state, joined):]
	}
	return err
}

func (s *System) advance(ctx context.Context, order *wire.Steps, states [][]float64) error {
	return s.exchange(ctx, func(heard func()) error {
		err := s.stream.Send(&wire.Input{Part: &wire.Input_Steps{Steps: order}})
		for i := 0; i < len(states) && err == nil; i++ {
			err = wire.SendPieces(wire.Bytes(states[i]), func(piece []byte) error {
				heard()
				return s.stream.Send(&wire.Input{Part: &wire.Input_State{State: piece}})
			})
		}
		err = unlessEOF(err)
		for i := 0; i < len(states) && err == nil; i++ {
			err = s.receive(states[i], heard)
		}
		return err
	})
}

func (s *System) exchange(ctx context.Context, exchange func(heard func()) error) error {
	defer context.AfterFunc(ctx, func() { s.end(ctx.Err()) })()
	err := s.plugin.watched(s.life, s.end, exchange)
	if err != nil {
		s.end(nil)
	}
	return err
}

func (s *System) receive(state []float64, heard func()) error {
	return wire.Fill(wire.Bytes(state), func() ([]byte, error) {
		message, err := s.stream.Recv()
		heard()
		return message.GetState(), err
	})
}
