package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

// puppet is an interpreter whose cells name what it is to do.
type puppet struct{ previous Output }

func (*puppet) Info() Info { return Info{Implementation: "puppet"} }

func (p *puppet) Execute(ctx context.Context, cell Cell, out Output) (Display, error) {
	defer func() { p.previous = out }()
	unsendable := Display{Data: object{"application/json": math.NaN()}}
	switch cell.Code {
	case "panic":
		panic("oops")
	case "fail":
		return Display{}, errors.New("no good")
	case "wait":
		out.Print(Stdout, "waiting")
		<-ctx.Done()
		return Display{}, ctx.Err()
	case "chatter":
		for i := range 10000 {
			out.Print(Stdout, fmt.Sprintln(i))
		}
		out.Print(Stderr, "!")
		out.Display(Text("a"), "id")
		out.Update(Text("b"), "id")
		out.Clear(true)
	case "late":
		p.previous.Print(Stdout, "late")
		p.previous.Display(Text("late"), "")
	case "show NaN":
		out.Display(unsendable, "")
	case "return NaN":
		return unsendable, nil
	case "page NaN":
		out.Page(unsendable)
	case "ask":
		line, err := out.Input(ctx, "name?", false)
		return Text(line), err
	default:
		return Text(cell.Code), nil
	}
	return Display{}, nil
}

func (p *puppet) Evaluate(ctx context.Context, expression string) (Display, error) {
	return p.Execute(ctx, Cell{Code: expression}, nil)
}

// Complete offers the last word before the cursor in its own place.
func (*puppet) Complete(_ context.Context, code string, cursor int) Completion {
	start := strings.LastIndex(code[:cursor], " ") + 1
	return Completion{Matches: []Match{{Text: code[start:cursor]}}, Start: start, End: cursor}
}

func (*puppet) Inspect(context.Context, string, int, bool) Display { panic("oops") }
func (*puppet) IsComplete(string) (Completeness, string)           { return Incomplete, "  " }

// client drives a kernel that runs a puppet, over ipc.
type client struct {
	*testing.T
	session                      *session
	shell, control, stdin, iopub *zmq4.Conn
	served                       chan error
}

func connect(t *testing.T) *client {
	dir, err := os.MkdirTemp("", "k") // t.TempDir is too long for a socket's name
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	settings := connection{Transport: "ipc", IP: filepath.Join(dir, "s"), Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5, Key: "key", Scheme: "hmac-sha256"}
	text, _ := json.Marshal(settings)
	file := filepath.Join(dir, "connection.json")
	if err := os.WriteFile(file, text, 0o600); err != nil {
		t.Fatal(err)
	}
	c := &client{T: t, session: newSession("key"), served: make(chan error, 1)}
	go func() { c.served <- Serve(t.Context(), file, &puppet{}) }()
	t.Cleanup(func() { c.check(<-c.served) })
	c.shell, c.control = c.dial(settings.IP+"-1", zmq4.Dealer), c.dial(settings.IP+"-2", zmq4.Dealer)
	c.stdin, c.iopub = c.dial(settings.IP+"-3", zmq4.Dealer), c.dial(settings.IP+"-4", zmq4.Sub)
	c.check(c.iopub.SendMsg(zmq4.NewMsg([]byte{1})))
	c.equal(c.receive(c.iopub).kind, "iopub_welcome")
	return c
}

func (c *client) check(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

// equal compares values as they print.
func (c *client) equal(got any, want string) {
	if c.Helper(); fmt.Sprint(got) != want {
		c.Fatalf("got %v, want %s", got, want)
	}
}

func (c *client) dial(path string, kind zmq4.SocketType) *zmq4.Conn {
	conn, err := net.Dial("unix", path)
	for tries := 0; err != nil && tries < 10000; tries++ {
		time.Sleep(time.Millisecond)
		conn, err = net.Dial("unix", path)
	}
	c.check(err)
	c.check(conn.SetDeadline(time.Now().Add(time.Minute)))
	c.Cleanup(func() { conn.Close() })
	link, err := zmq4.Open(conn, null.Security(), kind, zmq4.SocketIdentity("me"), false, nil)
	c.check(err)
	return link
}

func (c *client) send(conn *zmq4.Conn, kind string, content any) [][]byte {
	frames, err := c.session.encode(nil, nil, kind, content)
	c.check(err)
	c.check(conn.SendMsg(zmq4.NewMsgFrom(frames...)))
	return frames
}

type received struct {
	kind    string
	content object
	frames  [][]byte
}

func (c *client) receive(conn *zmq4.Conn) received {
	c.Helper()
	msg, err := conn.RecvMsg()
	c.check(err)
	m, err := c.session.decode(msg.Frames)
	c.check(err)
	r := received{kind: m.kind, frames: msg.Frames}
	c.check(m.read(&r.content))
	return r
}

// outputs returns what comes between the next busy and idle, and its kinds.
func (c *client) outputs() (all []received, kinds []string) {
	c.Helper()
	r := c.receive(c.iopub)
	if r.content["execution_state"] == "starting" {
		r = c.receive(c.iopub)
	}
	c.equal(r.content["execution_state"], "busy")
	for r = c.receive(c.iopub); r.kind != "status"; r = c.receive(c.iopub) {
		all, kinds = append(all, r), append(kinds, r.kind)
	}
	c.equal(r.content["execution_state"], "idle")
	return all, kinds
}

// ask returns the reply to a request on the shell, and the kinds of its output.
func (c *client) ask(kind string, content any) (reply object, kinds []string) {
	c.Helper()
	c.send(c.shell, kind+"_request", content)
	r := c.receive(c.shell)
	c.equal(r.kind, kind+"_reply")
	_, kinds = c.outputs()
	return r.content, kinds
}

// await skips output up to the first of a kind.
func (c *client) await(kind string) received {
	for {
		if r := c.receive(c.iopub); r.kind == kind {
			return r
		}
	}
}
