//go:build unix

package client

import (
	"os/exec"
	"syscall"
)

// group is the process group of a plugin and its children. Its leader is a shell
// that waits on a pipe which only the host holds, so it cleans up even when the
// host is killed and the plugin is frozen, still starting, or not built on our SDK.
type group struct{ leader *exec.Cmd }

const guard = `trap '' INT HUP TERM; read -r _; command -p rm -rf -- "$1"; kill -s KILL 0`

// newGroup starts a group and sets member up to join it.
func newGroup(member *exec.Cmd, socketDir string) (*group, error) {
	leader := exec.Command("/bin/sh", "-c", guard, "bionic-guard", socketDir)
	leader.Env, leader.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil {
		return nil, err
	}
	if err := leader.Start(); err != nil {
		return nil, err
	}
	member.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	return &group{leader}, nil
}

func (g *group) kill() {
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL)
	_ = g.leader.Wait()
}
