// Package zmtp serves ZeroMQ sockets that no peer can block, crash or bloat.
//
// It uses zmq4's connections but not its sockets, which shake hands and write
// one peer at a time, and allocate whatever a frame claims. Here each peer has
// its own reader, writer and bounded queue.
package zmtp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const (
	maxPeers  = 256
	maxTopics = 64
	// Only maxLarge strangers at a time may be part way through a message of
	// more than smallMessage bytes.
	smallMessage = 64 << 10
	maxLarge     = 2
	// A handshake may take this many times Config.Patience.
	handshakePatience = 3
)

var errRefused = errors.New("dropped a connection")

// Config says how a socket behaves.
type Config struct {
	Type zmq4.SocketType
	// MaxMessage is the most bytes that a peer may send in one message.
	MaxMessage int
	// Patience is how long a peer that is far behind may read nothing.
	Patience time.Duration
	// Receive gets each message, on its peer's goroutine. An error drops the peer.
	Receive func(from *Peer, frames [][]byte) error
	// Refused is told why a peer that passed a limit was dropped.
	Refused func(error)
}

// Socket accepts peers. Its methods are safe for concurrent use.
type Socket struct {
	Config
	listener net.Listener

	mu     sync.Mutex
	peers  []*Peer // oldest first
	large  []*Peer // strangers that are sending a large message, oldest first
	clock  uint64
	closed bool
}

// New returns a socket that owns the listener. Peers wait until [Socket.Start].
func New(listener net.Listener, config Config) *Socket {
	return &Socket{Config: config, listener: listener}
}

// Start accepts peers in the background until the socket is closed.
func (s *Socket) Start() {
	go func() {
		for {
			conn, err := s.listener.Accept()
			switch {
			case err == nil:
				s.admit(conn)
			case errors.Is(err, net.ErrClosed):
				return
			default: // out of descriptors, which passes
				time.Sleep(20 * time.Millisecond)
			}
		}
	}()
}

func (s *Socket) admit(conn net.Conn) {
	p := &Peer{socket: s, conn: conn, outbox: newOutbox(), gone: make(chan struct{})}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		p.close()
		return
	}
	if len(s.peers) == maxPeers {
		s.peers = evict(s.peers, s.leastProven())
	}
	s.peers = append(s.peers, p)
	go func() {
		p.outbox.deliver(conn, p.gone)
		p.close()
	}()
	go func() {
		err := p.serve()
		s.forget(p)
		if errors.Is(err, errRefused) {
			s.Refused(err)
		}
	}()
}

// leastProven picks the peer that gives way on a crowded socket: the oldest that
// has not shaken hands, else the newest stranger, else the oldest of all.
func (s *Socket) leastProven() int {
	if i := slices.IndexFunc(s.peers, func(p *Peer) bool { return p.identity == "" }); i >= 0 {
		return i
	}
	for i, p := range slices.Backward(s.peers) {
		if p.trustedAt == 0 {
			return i
		}
	}
	return 0
}

func evict(peers []*Peer, i int) []*Peer {
	peers[i].close()
	return slices.Delete(peers, i, i+1)
}

func without(peers []*Peer, p *Peer) []*Peer {
	return slices.DeleteFunc(peers, func(q *Peer) bool { return q == p })
}

func (s *Socket) forget(p *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers, s.large = without(s.peers, p), without(s.large, p)
	p.close()
}

func (s *Socket) beginLarge(p *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.trustedAt != 0 {
		return
	}
	if s.large = append(s.large, p); len(s.large) > maxLarge {
		s.large = evict(s.large, 0)
	}
}

func (s *Socket) endLarge(p *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.large = without(s.large, p)
}

// Route queues a message for one identity, and reports whether anybody has it.
// Of several connections it takes the one trusted last, else the newest: a client
// that reconnects takes its identity over, and an impostor does not.
func (s *Socket) Route(identity string, frames [][]byte) bool {
	s.mu.Lock()
	var best *Peer
	for _, p := range s.peers {
		if p.identity == identity && (best == nil || p.trustedAt >= best.trustedAt) {
			best = p
		}
	}
	s.mu.Unlock()
	if best != nil {
		best.Send(frames)
	}
	return best != nil
}

// Subscribe sends the peer the welcome, and from then on what is published under
// the topic.
func (p *Peer) Subscribe(topic string, welcome [][]byte) error {
	p.socket.mu.Lock()
	defer p.socket.mu.Unlock()
	if len(p.topics) == maxTopics {
		return fmt.Errorf("%w: it has more than %d subscriptions", errRefused, maxTopics)
	}
	p.topics = append(p.topics, topic)
	p.Send(welcome)
	return nil
}

// Unsubscribe undoes one [Peer.Subscribe].
func (p *Peer) Unsubscribe(topic string) {
	p.socket.mu.Lock()
	defer p.socket.mu.Unlock()
	if i := slices.Index(p.topics, topic); i >= 0 {
		p.topics = slices.Delete(p.topics, i, i+1)
	}
}

// Publish queues a message for all who subscribe to a prefix of its first frame.
// It never blocks; a producer of much output should call [Socket.Pace].
func (s *Socket) Publish(frames [][]byte) {
	wire, topic := encode(frames), string(frames[0])
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.peers {
		if slices.ContainsFunc(p.topics, func(prefix string) bool { return strings.HasPrefix(topic, prefix) }) {
			p.put(wire)
		}
	}
}

// Pace blocks while a peer is far behind, and drops one that has stopped reading.
func (s *Socket) Pace(ctx context.Context) {
	for _, p := range s.snapshot() {
		p.await(ctx, softLimit)
	}
}

// Close stops listening, delivers what is queued until ctx ends, and hangs up.
func (s *Socket) Close(ctx context.Context) {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.listener.Close()
	for _, p := range s.snapshot() {
		p.await(ctx, 0)
		p.close()
	}
}

func (s *Socket) snapshot() []*Peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.peers)
}
