package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAKilledWriteWouldLeaveNothing(t *testing.T) {
	dir := t.TempDir()
	probe, err := os.OpenFile(dir, os.O_WRONLY|unix.O_TMPFILE, 0o600)
	if err != nil {
		t.Skipf("this file system has no unnamed files: %v", err)
	}
	defer probe.Close()
	err = Write(filepath.Join(dir, "result"), func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			t.Errorf("the folder holds %v during the write", entries)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
