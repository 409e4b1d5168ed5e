package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// process is a plugin's subprocess, as go-plugin's runner.Runner. The stock
// runner gives a plugin the host's stdin, and lets it outlive a killed host.
type process struct {
	cmd       *exec.Cmd
	output    *output
	handshake *handshake
	socketDir string
	exited    chan struct{}

	mu    sync.Mutex
	group *group
}

func newProcess(config Config) *process {
	p := &process{
		cmd:    exec.Command(config.Command[0], config.Command[1:]...),
		output: &output{forward: config.Output},
		exited: make(chan struct{}),
	}
	p.handshake = newHandshake(p.output)
	p.cmd.Stdout, p.cmd.Stderr = p.handshake, p.output
	// The plugin's children may hold its pipes open after it has gone.
	p.cmd.WaitDelay = 100 * time.Millisecond
	return p
}

func (p *process) prepare(env []string, socketDir string) {
	// What Jupyter tells the kernel is none of a plugin's business.
	p.cmd.Env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "JPY_") })
	p.socketDir = socketDir
}

func (p *process) Start(context.Context) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.group, err = newGroup(p.cmd, p.socketDir); err != nil {
		return err
	}
	// The pipe stays open until the plugin ends, so its end tells of the host's death.
	if _, err := p.cmd.StdinPipe(); err != nil {
		return err
	}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	go func() {
		_ = p.cmd.Wait()
		p.handshake.close()
		close(p.exited)
	}()
	return nil
}

// kill ends the plugin and its children. It is safe at any time.
func (p *process) kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.group != nil {
		p.group.kill()
		p.group = nil
	}
	if p.cmd.Process != nil {
		_ = p.cmd.Process.Kill()
	}
}

// release leaves nothing of the plugin behind.
func (p *process) release() {
	p.kill()
	_ = os.RemoveAll(p.socketDir)
}

func (p *process) alive() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// obituary says how a plugin whose connection broke has ended, or is empty if it has not.
func (p *process) obituary() string {
	select {
	case <-p.exited:
		return fmt.Sprintf("it crashed (%v)%s", p.cmd.ProcessState, p.output.quote())
	case <-time.After(2 * time.Second):
		return ""
	}
}

func (p *process) Wait(context.Context) error      { <-p.exited; return nil }
func (p *process) Kill(context.Context) error      { p.kill(); return nil }
func (p *process) Diagnose(context.Context) string { return "" }
func (p *process) Name() string                    { return p.cmd.Path }
func (p *process) Stdout() io.ReadCloser           { return p.handshake.reader }
func (p *process) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (p *process) ID() string {
	if p.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(p.cmd.Process.Pid)
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// PluginToHost keeps the host from being sent to another machine.
func (p *process) PluginToHost(network, address string) (string, string, error) {
	if network == "tcp" && !strings.HasPrefix(address, "127.0.0.1:") {
		return "", "", errors.New("a TCP address must be on 127.0.0.1")
	}
	return network, address, nil
}
