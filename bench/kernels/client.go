package main

import (
	"bufio"
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const timeout = time.Minute

type object = map[string]any

// client talks to one kernel on the loopback interface.
type client struct {
	file, key    string
	addresses    map[string]string
	shell, iopub *zmq4.Conn
}

// newClient writes a connection file with free ports.
func newClient() (*client, error) {
	c := &client{key: rand.Text(), addresses: map[string]string{}}
	settings := object{"transport": "tcp", "ip": "127.0.0.1", "key": c.key, "signature_scheme": "hmac-sha256"}
	for _, channel := range []string{"shell", "iopub", "stdin", "control", "hb"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		settings[channel+"_port"], c.addresses[channel] = listener.Addr().(*net.TCPAddr).Port, listener.Addr().String()
	}
	file, err := os.CreateTemp("", "kernel-*.json")
	if err != nil {
		return nil, err
	}
	c.file = file.Name()
	return c, errors.Join(json.NewEncoder(file).Encode(settings), file.Close())
}

func (c *client) close() {
	os.Remove(c.file)
	for _, conn := range []*zmq4.Conn{c.shell, c.iopub} {
		if conn != nil {
			conn.Close()
		}
	}
}

// buffered saves zmq4's system call for each piece of each frame. What has been
// written goes out at the next read.
type buffered struct {
	net.Conn
	in  *bufio.Reader
	out *bufio.Writer
}

func (b buffered) Write(data []byte) (int, error) { return b.out.Write(data) }

func (b buffered) Read(data []byte) (int, error) {
	if err := b.out.Flush(); err != nil {
		return 0, err
	}
	return b.in.Read(data)
}

func (c *client) dial(channel string, kind zmq4.SocketType) (*zmq4.Conn, error) {
	for start := time.Now(); ; time.Sleep(250 * time.Microsecond) {
		conn, err := net.Dial("tcp", c.addresses[channel])
		if err == nil {
			if err := conn.SetDeadline(time.Now().Add(timeout)); err != nil {
				return nil, err
			}
			return zmq4.Open(buffered{conn, bufio.NewReader(conn), bufio.NewWriter(conn)}, null.Security(), kind, nil, false, nil)
		}
		if time.Since(start) > timeout {
			return nil, err
		}
	}
}

// request sends a message on the shell channel and waits for its reply.
func (c *client) request(kind string, content object) (id string, err error) {
	id = rand.Text()
	header := object{"msg_id": id, "session": "bench", "username": "bench", "date": time.Now().UTC(), "msg_type": kind, "version": "5.3"}
	frames := [][]byte{[]byte("<IDS|MSG>"), nil}
	mac := hmac.New(sha256.New, []byte(c.key))
	for _, part := range []object{header, {}, {}, content} {
		text, err := json.Marshal(part)
		if err != nil {
			return "", err
		}
		mac.Write(text)
		frames = append(frames, text)
	}
	frames[1] = hex.AppendEncode(nil, mac.Sum(nil))
	if err := c.shell.SendMsg(zmq4.NewMsgFrom(frames...)); err != nil {
		return "", err
	}
	reply, err := receive(c.shell, id)
	if err == nil && reply.Status != "ok" {
		err = fmt.Errorf("%s got the status %q", kind, reply.Status)
	}
	return id, err
}

type content struct {
	Status string `json:"status"`
	State  string `json:"execution_state"`
}

// receive returns the next message whose parent has the id.
func receive(conn *zmq4.Conn, id string) (c content, err error) {
	for {
		msg, err := conn.RecvMsg()
		if err != nil {
			return c, err
		}
		at := slices.IndexFunc(msg.Frames, func(frame []byte) bool { return string(frame) == "<IDS|MSG>" })
		if at >= 0 && len(msg.Frames) >= at+6 && bytes.Contains(msg.Frames[at+3], []byte(id)) {
			err = json.Unmarshal(msg.Frames[at+5], &c)
			return c, err
		}
	}
}

func (c *client) firstReply() (err error) {
	if c.shell, err = c.dial("shell", zmq4.Dealer); err == nil {
		_, err = c.request("kernel_info_request", object{})
	}
	return err
}

// subscribe waits for the iopub_welcome of protocol 5.5.
func (c *client) subscribe() (err error) {
	if c.iopub, err = c.dial("iopub", zmq4.Sub); err != nil {
		return err
	}
	if err := c.iopub.SendMsg(zmq4.NewMsg([]byte{1})); err != nil {
		return err
	}
	_, err = c.iopub.RecvMsg()
	return err
}

// execute returns once both the reply and the idle status have come.
func (c *client) execute(code string) error {
	id, err := c.request("execute_request", object{
		"code": code, "silent": false, "store_history": true, "user_expressions": object{}, "allow_stdin": false, "stop_on_error": true,
	})
	for output := (content{}); err == nil && output.State != "idle"; {
		output, err = receive(c.iopub, id)
	}
	return err
}
