package kernel

import "syscall"

// watchLauncher returns a test of whether the process has died. On Windows,
// Jupyter passes an inherited handle in place of a process id.
func watchLauncher(handle int) (gone func() bool) {
	return func() bool {
		event, err := syscall.WaitForSingleObject(syscall.Handle(handle), 0)
		return err == nil && event == syscall.WAIT_OBJECT_0
	}
}
