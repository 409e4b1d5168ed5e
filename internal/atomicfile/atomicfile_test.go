package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "result")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	interrupted := errors.New("interrupted")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		if content, _ := os.ReadFile(path); string(content) != "old" {
			t.Error("the old file changed during the write")
		}
		return interrupted
	})
	content, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); !errors.Is(err, interrupted) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("got %v, %q and %v", err, content, entries)
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	dir := t.TempDir()
	shared, link := filepath.Join(dir, "shared"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(shared, nil, 0o600), os.Chmod(shared, 0o660), os.Symlink(shared, link), WriteBytes(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(shared); info.Size() != 3 || info.Mode().Perm() != 0o660 {
		t.Errorf("the linked file has %d bytes and mode %v", info.Size(), info.Mode())
	}
}
