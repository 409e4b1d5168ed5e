package client

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"

	"bionic/sdk/wire"
)

// Config says how to start a plugin.
type Config struct {
	// Name stands for the plugin in errors.
	Name string
	// Command is the program and its arguments.
	Command []string
	// Env is added to the host's environment.
	Env []string
	// Output gets the start of what the plugin prints. It may be nil.
	Output io.Writer
	// Patience is how long the plugin may take to start, or stay silent in a
	// call. Zero is [DefaultPatience].
	Patience time.Duration
}

// grace is how long a plugin has to exit by itself.
const grace = 200 * time.Millisecond

// Launch starts a plugin and asks it to describe itself. However the host ends,
// the plugin, its children and its socket do not outlive it.
func Launch(ctx context.Context, config Config) (*Plugin, error) {
	process := newProcess(config)
	patience := cmp.Or(config.Patience, DefaultPatience)
	host := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  wire.Handshake,
		Plugins:          plugin.PluginSet{},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		StartTimeout:     patience,
		Logger:           hclog.NewNullLogger(),
		SyncStdout:       process.output,
		SyncStderr:       process.output,
		GRPCDialOptions:  wire.DialOptions(),
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketRoot()},
		RunnerFunc: func(_ hclog.Logger, cmd *exec.Cmd, socketDir string) (runner.Runner, error) {
			process.prepare(append(cmd.Env, config.Env...), socketDir)
			return process, nil
		},
	})
	p := &Plugin{name: config.Name, patience: patience, process: process, stop: func() {
		// go-plugin's polite shutdown has no deadline, and would hang on a frozen plugin.
		defer time.AfterFunc(grace, process.kill).Stop()
		host.Kill()
		process.release()
	}}
	defer context.AfterFunc(ctx, process.kill)()
	protocol, err := host.Client()
	if err != nil {
		err = cmp.Or(ctx.Err(), fmt.Errorf("plugin %s: %w", config.Name, process.failedStart(err)))
	} else {
		p.conn = protocol.(*plugin.GRPCClient).Conn
		err = p.describe(ctx)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// socketRoot is the temporary folder, unless that would make a socket's path
// longer than the hundred or so bytes that Unix allows.
func socketRoot() string {
	if dir := os.TempDir(); len(dir) < 60 || os.PathSeparator != '/' {
		return dir
	}
	return "/tmp"
}

// failedStart says why there was no handshake, and how to mend it.
func (p *process) failedStart(err error) error {
	if p.cmd.Process == nil {
		return faultf("it cannot be started: %v", err)
	}
	<-p.exited
	line := p.handshake.line()
	fields := strings.Split(line, "|")
	switch {
	case strings.Contains(err.Error(), "timeout"):
		return faultf("it hangs: it gave no handshake in time. Its main function must call Serve%s", p.output.quote())
	case line == "":
		return faultf("it ended before its handshake (%v). Its main function must call Serve%s", p.cmd.ProcessState, p.output.quote())
	case len(fields) < 4:
		return faultf("it printed %q in place of its handshake. Print nothing to standard output before Serve", line)
	}
	switch version, _ := strconv.Atoi(fields[1]); {
	case version > wire.Version:
		return faultf("it speaks protocol %d, and this bionic only %d: update bionic", version, wire.Version)
	case version < wire.Version:
		return faultf("it speaks protocol %d, and this bionic %d: update the plugin's SDK and rebuild it", version, wire.Version)
	}
	return faultf("its handshake %q failed: %v", line, err)
}
