//go:build unix

package kernel

import (
	"errors"
	"os"
	"syscall"
)

// watchLauncher returns a test of whether the process has died. It may be our
// parent, which we lose as soon as it dies, or stand behind a wrapper script.
func watchLauncher(pid int) (gone func() bool) {
	if os.Getppid() == pid {
		return func() bool { return os.Getppid() != pid }
	}
	return func() bool { return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
}
