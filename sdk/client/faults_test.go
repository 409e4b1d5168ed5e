//go:build unix

package client_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"bionic/sdk"
	"bionic/sdk/client"
)

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want an error with %q", err, word)
		}
	}
}

func TestFailedStartsNameTheCause(t *testing.T) {
	for mode, cause := range map[string]string{
		"chatty":    `it printed "loading libfoo" in place of its handshake`,
		"newer":     "update bionic",
		"older":     "update the plugin's SDK",
		"remote":    "must be on 127.0.0.1",
		"stillborn": "(exit status 3). Its main function must call Serve. It last printed:\nno module named torch",
		"mute":      "no handshake in time",
	} {
		t.Run(mode, func(t *testing.T) {
			config := config(mode)
			if mode == "mute" {
				config.Patience = 300 * time.Millisecond
			}
			_, err := client.Launch(t.Context(), config)
			wantError(t, err, "plugin "+mode, cause)
		})
	}
	_, err := client.Launch(t.Context(), client.Config{Name: "absent", Command: []string{"/no/such/plugin"}})
	wantError(t, err, "plugin absent: it cannot be started")
}

func TestFaultyRunsNameTheCause(t *testing.T) {
	for mode, cause := range map[string]string{
		"crash":    "it crashed (exit status 7)",
		"panic":    "index out of range",
		"hang":     "it hangs",
		"stop":     "it is stopped or frozen",
		"flood":    "it floods its output",
		"nan":      "sample 1 of in:3 is NaN",
		"ragged":   "a sample has 3 values, but Begin named 4",
		"oversize": "too large a message",
		"endless":  "endless or too large",
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			config := config(mode)
			if mode == "hang" || mode == "stop" {
				config.Patience = 3 * time.Second
			}
			_, err := launch(t, config).Run(t.Context(), &sdk.Request{MemoryLimit: 4e7}, client.RunOptions{})
			wantError(t, err, mode+": ", cause)
		})
	}
}

func TestARunTooLongToKeepIsRefusedAtOnce(t *testing.T) {
	plugin := launch(t, config("sound"))
	_, err := plugin.Run(t.Context(), &sdk.Request{Samples: 1e12, MemoryLimit: 4e9}, client.RunOptions{})
	wantError(t, err, "needs at least 3.2e+04 GB, and the limit is 1 GB")
	if plugin.Alive() {
		t.Error("the plugin was left running")
	}
}

func TestFaultyGraphsNameTheCause(t *testing.T) {
	for mode, cause := range map[string]string{
		"dangling":       "edge 0→99 leads to a missing node",
		"dangling-block": "leads to a missing node",
		"nan":            "weight NaN",
		"endless":        "endless or too large",
	} {
		_, err := launch(t, config(mode)).Graph(t.Context(), &sdk.Request{MemoryLimit: 4e7})
		wantError(t, err, mode+": ", cause)
	}
}

func TestNothingOutlivesAKilledHost(t *testing.T) {
	for _, mode := range []string{"parent", "parent-stopped"} {
		t.Run(mode, func(t *testing.T) {
			dir, err := os.MkdirTemp("", "host") // short enough to hold a socket
			if err != nil {
				t.Fatal(err)
			}
			defer os.RemoveAll(dir)
			host := exec.Command(os.Args[0], "be", "host", mode)
			host.Env = append(os.Environ(), "TMPDIR="+dir)
			printed, _ := host.StdoutPipe()
			if err := host.Start(); err != nil {
				t.Fatal(err)
			}
			var plugin, child int
			if _, err := fmt.Fscan(printed, &plugin, &child); err != nil {
				t.Fatal(err)
			}
			sockets, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
			if len(sockets) != 1 {
				t.Fatalf("got sockets %v, want one", sockets)
			}
			if info, _ := os.Stat(filepath.Dir(sockets[0])); info.Mode().Perm() != 0o700 {
				t.Errorf("the socket's folder has mode %v, want the user's alone", info.Mode())
			}
			if mode == "parent-stopped" {
				eventually(t, "the plugin to stop", func() bool { return strings.HasPrefix(state(plugin), "T") })
			}
			_ = host.Process.Kill()
			_ = host.Wait()
			eventually(t, "the plugin, its child and its socket to go", func() bool {
				left, _ := os.ReadDir(dir)
				return len(left) == 0 && gone(plugin) && gone(child)
			})
		})
	}
}

func state(pid int) string {
	out, _ := exec.Command("ps", "-o", "stat=", "-p", strconv.Itoa(pid)).Output()
	return strings.TrimSpace(string(out))
}

// gone counts a zombie too: in a container nobody may be there to reap it.
func gone(pid int) bool { s := state(pid); return s == "" || s[0] == 'Z' }

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 3*time.Second {
			t.Fatalf("waited 3 s for %s", what)
		}
	}
}
