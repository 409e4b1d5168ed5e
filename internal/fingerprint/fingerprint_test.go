//go:build unix

package fingerprint

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Two files out of one archive can have the same size and time of modification.
func TestAStampNoticesAFileOfTheSameSizeAndAge(t *testing.T) {
	path, long := filepath.Join(t.TempDir(), "a"), time.Unix(1e9, 0)
	stampOf := func(content string) string {
		if err := errors.Join(os.WriteFile(path, []byte(content), 0o600), os.Chtimes(path, long, long)); err != nil {
			t.Fatal(err)
		}
		for start := time.Now(); Stamp(path) != Stamp(path); time.Sleep(10 * time.Millisecond) { //nolint:staticcheck // it differs until the file has settled
			if time.Since(start) > 10*time.Second {
				t.Fatal("the stamp of an unchanged file keeps changing")
			}
		}
		return Stamp(path)
	}
	if stampOf("one") == stampOf("two") {
		t.Error("the stamp stayed the same")
	}
}
