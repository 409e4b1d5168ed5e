package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// openDraft opens a file that has no name until name is called, so that a killed
// process leaves nothing behind. Not every file system has such files.
func openDraft(path string, mode os.FileMode) (file *os.File, name func() error, err error) {
	if _, err = os.Stat("/proc/self/fd"); err == nil {
		file, err = os.OpenFile(filepath.Dir(path), os.O_WRONLY|unix.O_TMPFILE, mode)
	}
	if err != nil {
		return openNamed(path, mode)
	}
	return file, func() error {
		return unix.Linkat(unix.AT_FDCWD, fmt.Sprint("/proc/self/fd/", file.Fd()), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
	}, nil
}
