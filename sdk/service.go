package sdk

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"bionic/sdk/wire"
)

// Service returns a model as the protocol's server. [Serve] and package sdktest
// use it; models do not.
func Service(model Model) wire.ModelServer { return &service{model: model} }

type service struct {
	wire.UnimplementedModelServer
	model Model
	runs  atomic.Int32
}

// answer turns a model's error or panic into the call's status.
func answer(err *error) {
	if cause := recover(); cause != nil {
		*err = status.Errorf(codes.Internal, "panic: %v\n%s", cause, debug.Stack())
	} else if errors.As(*err, new(InvalidError)) {
		*err = status.Error(codes.InvalidArgument, (*err).Error())
	}
}

func (s *service) Describe(_ context.Context, req *wire.DescribeRequest) (_ *wire.Description, err error) {
	defer answer(&err)
	described := encodeDescription(s.model.Describe())
	_, described.Runs = s.model.(Runner)
	_, described.Advances = s.model.(Advancer)
	_, described.Responds = s.model.(Responder)
	described.RunsGoing = s.runs.Load()
	if includer, ok := s.model.(Includer); ok && req.GetFile() != "" {
		described.Includes = includer.Includes(req.GetFile())
	}
	return described, nil
}

func (s *service) Graph(message *wire.Request, stream wire.Model_GraphServer) (err error) {
	defer answer(&err)
	req, err := decodeRequest(message, s.model.Describe().Params)
	if err != nil {
		return err
	}
	graph := &Graph{send: stream.Send}
	if err := s.model.Graph(stream.Context(), req, graph); err != nil {
		return err
	}
	return graph.close()
}

func (s *service) Run(stream wire.Model_RunServer) (err error) {
	defer answer(&err)
	runner, ok := s.model.(Runner)
	if !ok {
		return s.UnimplementedModelServer.Run(stream)
	}
	s.runs.Add(1)
	defer s.runs.Add(-1)
	req, wantsGraph, err := s.receiveRequest(stream.Recv)
	if err != nil {
		return err
	}
	rec := &Recorder{ctx: stream.Context(), send: stream.Send}
	if wantsGraph {
		rec.graph = &Graph{send: func(chunk *wire.GraphChunk) error {
			return stream.Send(&wire.Output{Part: &wire.Output_Graph{Graph: chunk}})
		}}
	}
	if err := runner.Run(stream.Context(), req, rec); err != nil {
		return err
	}
	return rec.close()
}

func (s *service) Respond(stream wire.Model_RespondServer) (err error) {
	defer answer(&err)
	responder, ok := s.model.(Responder)
	if !ok {
		return s.UnimplementedModelServer.Respond(stream)
	}
	req, _, err := s.receiveRequest(stream.Recv)
	if err != nil {
		return err
	}
	err = wire.Fill(wire.Bytes(req.Shown.Values), func() ([]byte, error) {
		input, err := stream.Recv()
		return input.GetShown(), err
	})
	if err != nil {
		return err
	}
	return responder.Respond(stream.Context(), req, &Recorder{ctx: stream.Context(), send: stream.Send})
}

func (s *service) Advance(stream wire.Model_AdvanceServer) (err error) {
	defer answer(&err)
	advancer, ok := s.model.(Advancer)
	if !ok {
		return s.UnimplementedModelServer.Advance(stream)
	}
	req, _, err := s.receiveRequest(stream.Recv)
	if err != nil {
		return err
	}
	req.Progress = (&Recorder{send: func(output *wire.Output) error {
		return stream.Send(&wire.Advanced{Part: &wire.Advanced_Progress{Progress: output.GetProgress()}})
	}}).Progress
	system, err := advancer.System(stream.Context(), req)
	if err != nil {
		return err
	}
	if err := stream.Send(&wire.Advanced{Part: &wire.Advanced_System{System: encodeSystem(system)}}); err != nil {
		return err
	}
	for states := [][]float64{system.State}; err == nil; {
		if err = sendStates(stream, states); err == nil {
			states, err = advance(stream, system)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// advance receives one set of states and moves each on.
func advance(stream wire.Model_AdvanceServer, system *System) ([][]float64, error) {
	input, err := stream.Recv()
	if err != nil {
		return nil, err
	}
	order := input.GetSteps()
	states := make([][]float64, order.GetStates())
	for i := range states {
		states[i] = make([]float64, len(system.State))
		err := wire.Fill(wire.Bytes(states[i]), func() ([]byte, error) {
			input, err := stream.Recv()
			return input.GetState(), err
		})
		if err != nil {
			return nil, err
		}
	}
	var moving sync.WaitGroup
	failures := make([]error, len(states))
	for i, state := range states {
		move := func() {
			defer answer(&failures[i])
			failures[i] = system.Advance(stream.Context(), state, int(order.Start), int(order.Steps))
		}
		if system.Concurrent {
			moving.Go(move)
		} else if move(); failures[i] != nil {
			break
		}
	}
	moving.Wait()
	return states, cmp.Or(failures...)
}

func sendStates(stream wire.Model_AdvanceServer, states [][]float64) error {
	for _, state := range states {
		err := wire.SendPieces(wire.Bytes(state), func(piece []byte) error {
			return stream.Send(&wire.Advanced{Part: &wire.Advanced_State{State: piece}})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// receiveRequest reads a request and the pixels that follow it.
func (s *service) receiveRequest(receive func() (*wire.Input, error)) (req *Request, wantsGraph bool, err error) {
	input, err := receive()
	if err != nil {
		return nil, false, err
	}
	if req, err = decodeRequest(input.GetRequest(), s.model.Describe().Params); err != nil {
		return nil, false, err
	}
	if data := req.Data; data != nil {
		size := data.Width * data.Height
		pixels := make([]byte, size*(data.Train.Len()+data.Test.Len()))
		data.Train.Pixels, data.Test.Pixels = pixels[:size*data.Train.Len()], pixels[size*data.Train.Len():]
		err = wire.Fill(pixels, func() ([]byte, error) {
			input, err := receive()
			return input.GetPixels(), err
		})
	}
	return req, input.GetRequest().GetTrainedGraph(), err
}
