package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"bionic/kernel/internal/zmtp"
)

// A handler returns the content of the reply to a message. The status is "ok"
// unless it says otherwise.
type handler func(ctx context.Context, m *message) (object, error)

// serveShell answers the shell's requests one at a time, in order.
func (s *server) serveShell(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case m := <-s.requests:
			s.serveRequest(ctx, m, s.shellHandler(m.kind))
			s.serveAbandoned(ctx)
		}
	}
}

func (s *server) serveRequest(ctx context.Context, m *message, handle handler) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Set before the busy status, on seeing which a client may interrupt.
	s.cancelCell.Store(&cancel)
	s.answer(ctx, s.shell, m, handle)
}

func (s *server) serveControl(ctx context.Context, m *message) {
	s.answer(ctx, s.control, m, s.controlHandler(m.kind))
}

func (s *server) shellHandler(kind string) handler {
	switch kind {
	case "execute_request":
		return s.execute
	case "complete_request":
		return s.complete
	case "inspect_request":
		return s.inspect
	case "is_complete_request":
		return s.isComplete
	case "history_request":
		return s.history.request
	case "comm_info_request":
		return func(context.Context, *message) (object, error) { return object{"comms": object{}}, nil }
	case "comm_open":
		return s.refuseComm
	}
	return s.controlHandler(kind)
}

func (s *server) controlHandler(kind string) handler {
	switch kind {
	case "kernel_info_request":
		return s.kernelInfo
	case "interrupt_request":
		return func(context.Context, *message) (object, error) {
			s.interrupt()
			return object{}, nil
		}
	case "shutdown_request":
		return shutdown
	}
	return func(context.Context, *message) (object, error) {
		return nil, &Error{Name: "UnsupportedRequest", Value: "this kernel does not answer " + kind + " on this channel"}
	}
}

// answer takes every message, failed or not, through busy, reply and idle.
func (s *server) answer(ctx context.Context, socket *zmtp.Socket, m *message, handle handler) {
	s.setStatus(m, "busy")
	content, err := contain(func() (object, error) { return handle(ctx, m) })
	if name, wantsReply := strings.CutSuffix(m.kind, "_request"); wantsReply {
		var frames [][]byte
		if err == nil {
			if content["status"] == nil {
				content["status"] = "ok"
			}
			frames, err = s.session.encode(m.route, m, name+"_reply", content)
		}
		if err != nil {
			frames, _ = s.session.encode(m.route, m, name+"_reply", failure(err))
		}
		socket.Route(m.sender, frames)
	}
	s.setStatus(m, "idle")
	if m.kind == "shutdown_request" && err == nil {
		s.stop()
	}
}

// failure is the content of the reply to a request that failed.
func failure(err error) object {
	content := describe(err)
	content["status"] = "error"
	return content
}

// contain turns a panic in the interpreter into an error.
func contain[T any](call func() (T, error)) (result T, err error) {
	defer func() {
		if r := recover(); r != nil {
			value := fmt.Sprint(r)
			traceback := strings.Split(string(debug.Stack())+"InternalError: "+value, "\n")
			err = &Error{Name: "InternalError", Value: value, Traceback: traceback}
		}
	}()
	return call()
}

// describe gives an error the three fields that the protocol asks for.
func describe(err error) object {
	e := &Error{Name: "Error", Value: err.Error()}
	if !errors.As(err, &e) && errors.Is(err, context.Canceled) {
		e = &Error{Name: "KeyboardInterrupt", Value: "interrupted"}
	}
	traceback := e.Traceback
	if len(traceback) == 0 {
		traceback = []string{e.Error()}
	}
	return object{"ename": e.Name, "evalue": e.Value, "traceback": traceback}
}

// read fills in request, which holds the defaults, from the message's content.
func (m *message) read(request any) error {
	if err := json.Unmarshal(m.content, request); err != nil {
		return &Error{Name: "BadRequest", Value: fmt.Sprintf("malformed %s: %v", m.kind, err)}
	}
	return nil
}

func (s *server) kernelInfo(context.Context, *message) (object, error) {
	return object{
		"protocol_version": ProtocolVersion, "implementation": s.info.Implementation,
		"implementation_version": s.info.Version, "banner": s.info.Banner, "language_info": s.info.Language,
		"help_links": []object{}, "debugger": false, "supported_features": []string{},
	}, nil
}

// shutdown only words the reply; [server.answer] stops the kernel once it is sent.
func shutdown(_ context.Context, m *message) (object, error) {
	var request struct{ Restart bool }
	err := m.read(&request)
	return object{"restart": request.Restart}, err
}

// refuseComm closes a comm at once, since there are no targets to open one to.
func (s *server) refuseComm(_ context.Context, m *message) (object, error) {
	var request struct {
		ID string `json:"comm_id"`
	}
	if err := m.read(&request); err != nil {
		return nil, err
	}
	return nil, s.publish(m, "comm_close", object{"comm_id": request.ID, "data": object{}})
}
