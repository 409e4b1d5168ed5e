package kernel

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
)

// connection is the file in which a launcher says where to listen.
type connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	CurveKey  string `json:"curve_secretkey"`
}

func readConnection(path string) (connection, error) {
	c := connection{Transport: "tcp", Scheme: "hmac-sha256"}
	text, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(text, &c); err != nil {
		return c, err
	}
	switch {
	case c.Transport != "tcp" && c.Transport != "ipc":
		return c, fmt.Errorf("transport is %q; use tcp or ipc", c.Transport)
	case c.IP == "":
		return c, errors.New("ip is missing")
	case min(c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat) <= 0:
		return c, errors.New("shell_port, control_port, stdin_port, iopub_port and hb_port must all be above 0")
	case c.Key != "" && c.Scheme != "hmac-sha256":
		return c, fmt.Errorf("signature_scheme is %q; use hmac-sha256", c.Scheme)
	case c.CurveKey != "":
		return c, errors.New("it asks for CURVE encryption, which this kernel lacks; turn that off and use the ipc transport")
	}
	return c, nil
}

func (c connection) listen(port int) (net.Listener, error) {
	if c.Transport == "ipc" {
		return listenUnix(c.IP + "-" + strconv.Itoa(port))
	}
	host := c.IP
	if host == "*" { // ZeroMQ's name for every interface
		host = ""
	}
	return net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
}

// listenUnix makes a socket file that is the user's alone, in place of one that a
// killed kernel left. Closing the listener removes it.
func listenUnix(path string) (net.Listener, error) {
	if old, err := os.Lstat(path); err == nil && old.Mode().Type() == os.ModeSocket {
		if conn, err := net.Dial("unix", path); err == nil {
			conn.Close()
		} else {
			os.Remove(path)
		}
	}
	listener, err := net.Listen("unix", path)
	if err != nil || path[0] == '@' { // an abstract socket has no file
		return listener, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}
