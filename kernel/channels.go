package kernel

import (
	"context"
	"fmt"
	"time"

	"github.com/go-zeromq/zmq4"

	"bionic/kernel/internal/zmtp"
)

const (
	maxRequest = 32 << 20 // bytes in a message on a signed channel
	maxPing    = 16 << 10 // bytes in a heartbeat or a subscription
	patience   = 3 * time.Second
)

type receiver = func(from *zmtp.Peer, frames [][]byte) error

// listen binds the five channels and starts them.
func (s *server) listen(ctx context.Context, c connection) error {
	for _, channel := range []struct {
		name    string
		socket  **zmtp.Socket
		port    int
		kind    zmq4.SocketType
		limit   int
		receive receiver
	}{
		{"shell", &s.shell, c.Shell, zmq4.Router, maxRequest, s.signed(func(m *message) { s.queueRequest(ctx, m) })},
		{"control", &s.control, c.Control, zmq4.Router, maxRequest, s.signed(func(m *message) { s.serveControl(ctx, m) })},
		{"stdin", &s.stdin, c.Stdin, zmq4.Router, maxRequest, s.signed(s.queueInput)},
		{"iopub", &s.iopub, c.IOPub, zmq4.XPub, maxPing, s.subscribe},
		{"heartbeat", new(*zmtp.Socket), c.Heartbeat, zmq4.Rep, maxPing, echo},
	} {
		listener, err := c.listen(channel.port)
		if err != nil {
			return fmt.Errorf("open the %s channel: %w", channel.name, err)
		}
		*channel.socket = zmtp.New(listener, zmtp.Config{
			Type: channel.kind, MaxMessage: channel.limit, Patience: patience, Receive: channel.receive, Refused: s.warn,
		})
		s.sockets = append(s.sockets, *channel.socket)
	}
	for _, socket := range s.sockets {
		socket.Start()
	}
	return nil
}

// signed passes on only the messages that a holder of the key has just made.
func (s *server) signed(accept func(*message)) receiver {
	return func(from *zmtp.Peer, frames [][]byte) error {
		m, err := s.session.decode(frames)
		if err != nil {
			s.warn(fmt.Errorf("dropped a message: %w", err))
			return nil
		}
		from.Trust()
		m.sender = from.Identity()
		accept(m)
		return nil
	}
}

func (s *server) queueRequest(ctx context.Context, m *message) {
	select {
	case s.requests <- m:
	case <-ctx.Done():
	}
}

func (s *server) queueInput(m *message) {
	if m.kind == "input_reply" {
		select {
		case s.inputs <- m:
		default:
		}
	}
}

// subscribe reads a ZMTP 3.0 subscription: the byte 1, or 0 to cancel, and a topic.
func (s *server) subscribe(from *zmtp.Peer, frames [][]byte) error {
	if len(frames[0]) == 0 {
		return nil
	}
	switch topic := frames[0][1:]; frames[0][0] {
	case 0:
		from.Unsubscribe(string(topic))
	case 1:
		welcome, err := s.session.encode([][]byte{topic}, nil, "iopub_welcome", object{"subscription": string(topic)})
		if err != nil {
			return err
		}
		return from.Subscribe(string(topic), welcome)
	}
	return nil
}

func echo(from *zmtp.Peer, frames [][]byte) error {
	from.Send(frames)
	return nil
}

// publish broadcasts a message. It fails only if content has no JSON form.
func (s *server) publish(parent *message, kind string, content object) error {
	frames, err := s.session.encode([][]byte{[]byte("kernel." + s.session.id + "." + kind)}, parent, kind, content)
	if err == nil {
		s.iopub.Publish(frames)
	}
	return err
}

func (s *server) setStatus(parent *message, state string) {
	_ = s.publish(parent, "status", object{"execution_state": state})
}
