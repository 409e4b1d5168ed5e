package zmtp

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const testLimit = 1 << 20

// serve starts a socket that does as it is told: subscribe, trust or else echo.
func serve(t *testing.T, kind zmq4.SocketType, patience time.Duration) *Socket {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := New(listener, Config{Type: kind, MaxMessage: testLimit, Patience: patience, Refused: func(error) {}})
	s.Receive = func(from *Peer, frames [][]byte) error {
		switch string(frames[0]) {
		case "subscribe":
			return from.Subscribe(string(frames[1]), frames)
		case "trust":
			from.Trust()
		}
		from.Send(frames)
		return nil
	}
	s.Start()
	t.Cleanup(func() { s.Close(t.Context()) })
	return s
}

func dial(t *testing.T, s *Socket) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", s.listener.Addr().String())
	if err == nil {
		err = conn.SetDeadline(time.Now().Add(time.Minute))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// join connects a peer, and waits until the socket has answered its first message.
func join(t *testing.T, s *Socket, identity string, first ...string) *zmq4.Conn {
	t.Helper()
	kind := map[zmq4.SocketType]zmq4.SocketType{zmq4.Router: zmq4.Dealer, zmq4.XPub: zmq4.Sub}[s.Type]
	conn, err := zmq4.Open(dial(t, s), null.Security(), kind, zmq4.SocketIdentity(identity), false, nil)
	if err != nil {
		t.Fatal(err)
	}
	echo(t, conn, first...)
	return conn
}

func echo(t *testing.T, conn *zmq4.Conn, frames ...string) {
	t.Helper()
	if err := conn.SendMsg(zmq4.NewMsgFromString(frames)); err != nil {
		t.Fatal(err)
	}
	expect(t, conn, frames[0])
}

func expect(t *testing.T, conn *zmq4.Conn, first string) {
	t.Helper()
	msg, err := conn.RecvMsg()
	for err == nil && msg.Type == zmq4.CmdMsg {
		msg, err = conn.RecvMsg()
	}
	if err != nil || string(msg.Frames[0]) != first {
		t.Fatalf("got %.40q, %v; want %q", msg.Frames, err, first)
	}
}

func expectHangUp(t *testing.T, conn io.Reader) {
	t.Helper()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection stayed open")
	}
}

func greeting() []byte {
	g := make([]byte, greetingSize)
	copy(g, "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL")
	return g
}

func ready(properties string) []byte {
	return append(append(greeting(), 4, byte(6+len(properties))), "\x05READY"+properties...)
}

const dealer = "\x0bSocket-Type\x00\x00\x00\x06DEALER"

func TestGarbageEndsOnlyItsOwnConnection(t *testing.T) {
	s := serve(t, zmq4.Router, time.Hour)
	good := join(t, s, "good", "hello")
	for name, garbage := range map[string][]byte{
		"not ZMTP":           bytes.Repeat([]byte("GET / HTTP/1.1\r\n"), 8),
		"no socket type":     ready(""),
		"odd socket type":    ready("\x0bSocket-Type\x00\x00\x00\x01X"),
		"wrong socket type":  ready("\x0bSocket-Type\x00\x00\x00\x03PUB"),
		"truncated metadata": ready("\x0bSocket-Type\x00"),
		"huge handshake":     append(greeting(), "\x06\x00\x00\x10\x00\x00\x00\x00\x00"...),
		"huge frame":         append(ready(dealer), "\x02\x7f\xff\xff\xff\xff\xff\xff\xff"...),
		"endless frames":     append(ready(dealer), bytes.Repeat([]byte{1, 0}, maxFrames+1)...),
		"large in parts":     append(ready(dealer), encode(slices.Repeat([][]byte{make([]byte, testLimit/3+1)}, 3))...),
		"empty command":      append(ready(dealer), 4, 0),
		"short command":      append(ready(dealer), 4, 2, 2, 'x'),
	} {
		t.Run(name, func(t *testing.T) {
			bad := dial(t, s)
			_, _ = bad.Write(garbage) // the socket may hang up part way
			expectHangUp(t, bad)
			echo(t, good, name)
		})
	}
}

func TestSilentPeersLockNobodyOut(t *testing.T) {
	s := serve(t, zmq4.Router, time.Hour)
	early, silent := join(t, s, "", "hello"), dial(t, s)
	for range maxPeers {
		dial(t, s)
	}
	join(t, s, "", "hello")
	echo(t, early, "still here")
	expectHangUp(t, silent)
	if n := len(s.snapshot()); n > maxPeers {
		t.Errorf("the socket holds %d peers", n)
	}
}

func TestSilentPeerTimesOut(t *testing.T) {
	expectHangUp(t, dial(t, serve(t, zmq4.Router, time.Millisecond)))
}

func TestUnfinishedLargeMessagesGiveWay(t *testing.T) {
	s := serve(t, zmq4.Router, time.Hour)
	dropped := make(chan error, maxLarge+1)
	for range maxLarge + 1 {
		conn := dial(t, s)
		if _, err := conn.Write(append(ready(dealer), encode([][]byte{make([]byte, testLimit)})[:100]...)); err != nil {
			t.Fatal(err)
		}
		go func() {
			_, err := io.Copy(io.Discard, conn)
			dropped <- err
		}()
	}
	if err := <-dropped; errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("every unfinished message was kept")
	}
	echo(t, join(t, s, "", "trust"), "large", string(make([]byte, testLimit/2)))
}

func TestIdentityGoesToTheLatestTrustedConnection(t *testing.T) {
	s := serve(t, zmq4.Router, time.Hour)
	route := func(to *zmq4.Conn, text string) {
		t.Helper()
		s.Route("me", [][]byte{[]byte(text)})
		expect(t, to, text)
	}
	if s.Route("me", [][]byte{nil}) {
		t.Error("routed to nobody")
	}
	stale, fresh := join(t, s, "me", "hello"), join(t, s, "me", "hello")
	route(fresh, "the newest")
	echo(t, fresh, "trust")
	impostor := join(t, s, "me", "hello")
	route(fresh, "not the impostor")
	route(join(t, s, "me", "trust"), "reconnected")
	for _, conn := range []*zmq4.Conn{stale, fresh, impostor} {
		echo(t, conn, "nothing came before this")
	}
}

func TestStalledSubscriberIsDroppedAndOthersMissNothing(t *testing.T) {
	s := serve(t, zmq4.XPub, 2*time.Second)
	good, other := join(t, s, "good", "subscribe", ""), join(t, s, "other", "subscribe", "another topic")
	join(t, s, "stalled", "subscribe", "")
	join(t, s, "gone", "subscribe", "").Close()
	const count = 1500
	go func() {
		body := make([]byte, 16<<10)
		for i := range count {
			s.Pace(t.Context())
			s.Publish([][]byte{[]byte(strconv.Itoa(i)), body})
		}
	}()
	for i := range count {
		// Each PING gets a PONG, which must not land inside a message.
		if err := good.SendCmd(zmq4.CmdPing, []byte{0, 0}); err != nil {
			t.Fatal(err)
		}
		expect(t, good, strconv.Itoa(i))
	}
	echo(t, other, "nothing came before this")
	for _, p := range s.snapshot() {
		select {
		case <-p.gone:
		default:
			if p.identity == "stalled" {
				t.Error("the stalled subscriber was kept")
			}
		}
	}
}

func TestOutboxIsBounded(t *testing.T) {
	o, message := newOutbox(), make([]byte, 1<<20)
	for o.put(message) {
		if o.size > hardLimit+2*len(message) {
			t.Fatalf("it holds %d bytes", o.size)
		}
	}
	if o = newOutbox(); !o.put(make([]byte, hardLimit+1)) || !o.put([]byte("idle")) {
		t.Error("one large message filled it")
	}
}

// stream is a connection that replays bytes through a guard, step at a time.
type stream struct {
	net.Conn
	data  []byte
	step  int
	guard guard
}

func (s *stream) Write(data []byte) (int, error) { return len(data), nil }

func (s *stream) Read(data []byte) (int, error) {
	if len(s.data) == 0 {
		return 0, io.EOF
	}
	n := copy(data[:min(len(data), s.step)], s.data)
	if s.data = s.data[n:]; s.guard.follow(data[:n]) != nil {
		return 0, errRefused
	}
	return n, nil
}

// FuzzGuard holds the guard to zmq4's reading of the same bytes, however they are cut.
func FuzzGuard(f *testing.F) {
	const limit = 1000
	f.Add(encode([][]byte{nil, []byte("a"), make([]byte, 300)}), uint8(0))
	f.Add(encode([][]byte{make([]byte, 600), make([]byte, 401)}), uint8(3))
	f.Add([]byte("\x01\x01a\x02\xff\xff\xff\xff\xff\xff\xff\xff"), uint8(200))
	f.Add([]byte("\x04\x05\x04PING\x00\x00"), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, step uint8) {
		wire := append(ready(dealer), data...)
		conn, err := zmq4.Open(&stream{data: wire, step: int(step) + 1, guard: newGuard(limit)}, null.Security(), zmq4.Router, nil, false, nil)
		for err == nil {
			var msg zmq4.Msg
			if msg, err = conn.RecvMsg(); len(msg.Frames) > maxFrames || len(slices.Concat(msg.Frames...)) > limit {
				t.Fatalf("%d bytes in %d frames got through", len(slices.Concat(msg.Frames...)), len(msg.Frames))
			}
		}
		if whole := newGuard(limit); errors.Is(err, errRefused) && whole.follow(wire) == nil {
			t.Fatal("the answer depends on how the stream is cut")
		}
	})
}
