package kernel

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"
)

func TestEveryFailureEndsInAReplyAndIdle(t *testing.T) {
	c := connect(t)
	for _, test := range []struct {
		kind    string
		content any
		want    string
	}{
		{"execute", object{"code": "panic"}, "InternalError [execute_input error]"},
		{"execute", object{"code": "fail"}, "Error [execute_input error]"},
		{"execute", object{"code": "fail", "silent": true}, "Error []"},
		{"execute", object{"code": "return NaN"}, "Error [execute_input error]"},
		{"execute", object{"code": "show NaN"}, "<nil> [execute_input stream]"},
		{"execute", object{"code": "page NaN"}, "Error [execute_input]"},
		{"execute", object{"code": "ask"}, "StdinNotImplementedError [execute_input error]"},
		{"execute", object{"code": 1}, "BadRequest [error]"},
		{"inspect", object{"code": "x"}, "InternalError []"},
		{"complete", []int{1}, "BadRequest []"},
		{"history", object{}, "BadRequest []"},
		{"debug", object{}, "UnsupportedRequest []"},
		{"execute", object{"code": "alive"}, "<nil> [execute_input execute_result]"},
	} {
		reply, kinds := c.ask(test.kind, test.content)
		c.equal(fmt.Sprint(reply["ename"], " ", kinds), test.want)
	}
}

func TestOutputIsBatchedAndInOrder(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "chatter"})
	c.receive(c.shell)
	all, kinds := c.outputs()
	c.equal(slices.Compact(kinds), "[execute_input stream display_data update_display_data clear_output]")
	var got, want strings.Builder
	for _, r := range all[1 : len(all)-3] {
		got.WriteString(r.content["text"].(string))
	}
	for i := range 10000 {
		fmt.Fprintln(&want, i)
	}
	if got.String() != want.String()+"!" || len(all) > 100 {
		t.Errorf("got %d bytes in %d messages", got.Len(), len(all))
	}
	c.equal(all[len(all)-2].content, "map[data:map[text/plain:b] metadata:map[] transient:map[display_id:id]]")
	_, kinds = c.ask("execute", object{"code": "late"})
	c.equal(kinds, "[execute_input]")
}

func TestCounterAndUserExpressions(t *testing.T) {
	c := connect(t)
	c.ask("execute", object{"code": "a"})
	c.ask("execute", object{"code": "b", "store_history": false})
	reply, kinds := c.ask("execute", object{"code": "chatter", "silent": true, "user_expressions": object{"x": "1", "y": "panic", "z": "return NaN"}})
	c.equal(fmt.Sprint(reply["execution_count"], kinds), "1 []")
	values := reply["user_expressions"].(object)
	c.equal(values["x"], "map[data:map[text/plain:1] metadata:map[] status:ok]")
	c.equal([]any{values["y"].(object)["status"], values["z"].(object)["status"]}, "[error error]")
}

func TestCursorsCountCodePoints(t *testing.T) {
	c := connect(t)
	for cursor, want := range map[int]string{-5: "[] 0 0", 1: "[𝐚] 0 1", 5: "[é𝐚] 3 5", 99: "[é𝐚z] 3 6"} {
		reply, _ := c.ask("complete", object{"code": "𝐚𝐚 é𝐚z", "cursor_pos": cursor})
		c.equal(fmt.Sprint(reply["matches"], reply["cursor_start"], reply["cursor_end"]), want)
	}
}

func TestInterruptAbortsTheQueueButNotLaterCells(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "wait"})
	c.send(c.shell, "execute_request", object{"code": "queued"})
	c.send(c.shell, "is_complete_request", object{"code": "x"})
	c.await("stream")
	c.send(c.control, "interrupt_request", object{})
	c.equal(c.receive(c.control).content, "map[status:ok]")
	c.equal(c.receive(c.shell).content["ename"], "KeyboardInterrupt")
	c.equal(c.receive(c.shell).content, "map[execution_count:1 status:aborted]")
	c.equal(c.receive(c.shell).content["status"], "incomplete")
	c.send(c.shell, "execute_request", object{"code": "fail", "stop_on_error": false})
	c.send(c.shell, "execute_request", object{"code": "later"})
	c.equal(c.await("execute_result").content["data"], "map[text/plain:later]")
}

func TestInputCanBeInterrupted(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "ask", "allow_stdin": true})
	c.equal(c.receive(c.stdin).content, "map[password:false prompt:name?]")
	c.send(c.control, "interrupt_request", object{})
	c.equal(c.receive(c.shell).content["ename"], "KeyboardInterrupt")
	c.send(c.shell, "execute_request", object{"code": "ask", "allow_stdin": true})
	c.receive(c.stdin)
	c.send(c.stdin, "input_reply", object{"value": "Ada"})
	c.equal(c.await("execute_result").content["data"], "map[text/plain:Ada]")
}

func TestShutdownCancelsTheCellAndFlushes(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "execute_request", object{"code": "wait"})
	c.await("stream")
	c.send(c.control, "shutdown_request", object{"restart": true})
	c.served <- <-c.served
	c.equal(c.receive(c.control).content, "map[restart:true status:ok]")
	c.equal(c.receive(c.shell).content["ename"], "KeyboardInterrupt")
}

func TestReplaysAndReflectionsAreDropped(t *testing.T) {
	c := connect(t)
	request := c.send(c.shell, "execute_request", object{"code": "once"})
	reply := c.receive(c.shell)
	c.outputs()
	for _, frames := range [][][]byte{request, reply.frames} {
		c.check(c.shell.SendMsg(zmq4.NewMsgFrom(frames...)))
	}
	next, kinds := c.ask("execute", object{"code": "next"})
	c.equal(fmt.Sprint(next["execution_count"], kinds), "2 [execute_input execute_result]")
}

func TestCommsAreClosed(t *testing.T) {
	c := connect(t)
	c.send(c.shell, "comm_open", object{"comm_id": "7", "target_name": "widget"})
	c.equal(c.await("comm_close").content, "map[comm_id:7 data:map[]]")
}

func TestHistory(t *testing.T) {
	c := connect(t)
	for _, code := range []string{"a/b\n", "c", "a/b\n", "fail"} {
		c.ask("execute", object{"code": code})
	}
	for want, request := range map[string]object{
		"[[1 3 [a/b\n a/b\n]] [1 4 [fail <nil>]]]": {"hist_access_type": "tail", "n": 2, "output": true},
		"[[1 2 c]]":                 {"hist_access_type": "range", "session": 0, "start": 2, "stop": 3},
		"[[1 4 fail]]":              {"hist_access_type": "range", "session": 1, "start": 4, "stop": nil},
		"[]":                        {"hist_access_type": "range", "session": -1},
		"[[1 1 a/b\n] [1 3 a/b\n]]": {"hist_access_type": "search", "pattern": "a?b*", "n": nil},
		"[[1 3 a/b\n]]":             {"hist_access_type": "search", "pattern": "a*", "unique": true},
	} {
		reply, _ := c.ask("history", request)
		c.equal(reply["history"], want)
	}
}

func TestMemoryOfCellsAndSignaturesIsBounded(t *testing.T) {
	var h history
	var seen signatures
	cell := strings.Repeat("x", 100)
	for i := range 3 << 16 {
		h.add(entry{line: i, input: cell})
		seen.add(fmt.Appendf(nil, "%016x", i))
	}
	if len(h.entries) > historyBytes/len(cell) || len(seen.recent)+len(seen.older) > 2<<16 {
		t.Errorf("kept %d cells and %d signatures", len(h.entries), len(seen.recent)+len(seen.older))
	}
	if seen.add(fmt.Appendf(nil, "%016x", 2<<16-1)) {
		t.Error("forgot a recent signature")
	}
}

func TestBadConnectionFiles(t *testing.T) {
	const ports = `"ip": "127.0.0.1", "shell_port": 1, "control_port": 1, "stdin_port": 1, "iopub_port": 1, "hb_port": 1`
	for text, want := range map[string]string{
		`{`:                    "unexpected end",
		`{}`:                   "ip is missing",
		`{"ip": "127.0.0.1"}`:  "shell_port",
		`{"transport": "udp"}`: `"udp"; use tcp or ipc`,
		`{` + ports + `, "key": "k", "signature_scheme": "hmac-md5"}`: "use hmac-sha256",
		`{` + ports + `, "curve_secretkey": "k"}`:                     "CURVE",
	} {
		path := filepath.Join(t.TempDir(), "connection.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readConnection(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

// FuzzDecode cuts its input into frames at each "\n".
func FuzzDecode(f *testing.F) {
	sign := func(parts ...string) string {
		mac := hmac.New(sha256.New, []byte("key"))
		mac.Write([]byte(strings.Join(parts, "")))
		return hex.EncodeToString(mac.Sum(nil))
	}
	const head = `{"msg_type": "history_request"}`
	f.Add("id\n<IDS|MSG>\n" + sign(head, "{}{}{}") + "\n" + head + "\n{}\n{}\n{}\nbuffer")
	f.Add("<IDS|MSG>\n\n" + head + "\n{}\n{}\n" + `{"hist_access_type": "search", "pattern": "[*", "n": 0}`)
	f.Add("<IDS|MSG>\n\n[]")
	f.Fuzz(func(t *testing.T, text string) {
		parts := strings.Split(text, "\n")
		frames := zmq4.NewMsgFromString(parts).Frames
		if _, err := newSession("key").decode(frames); err == nil {
			if at := slices.Index(parts, delimiter); parts[at+1] != sign(parts[at+2:at+6]...) {
				t.Fatal("accepted a wrong signature")
			}
		}
		// Without a key anything gets as far as a handler, which may refuse but not panic.
		if m, err := newSession("").decode(frames); err == nil {
			s := &server{interpreter: &puppet{}, history: history{entries: []entry{{1, "a", "b"}}}}
			_, _ = s.history.request(t.Context(), m)
			_, _ = s.complete(t.Context(), m)
		}
	})
}
