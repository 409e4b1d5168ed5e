// Package fingerprint tells whether files have changed.
package fingerprint

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// settled is longer than the tick of a file system's clock.
const settled = 20 * time.Millisecond

// Stamp is a cheap mark of a file or a folder's files that differs once they
// have changed. It is good only within this process.
func Stamp(path string) string {
	hash := sha256.New()
	root, _ := filepath.Abs(path)
	root, _ = filepath.EvalSymlinks(root)
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		info, err := os.Stat(path)
		if err != nil || time.Since(info.ModTime()).Abs() < settled {
			// It may change again without its time changing, so match nothing.
			fmt.Fprintln(hash, time.Now())
		} else {
			fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// SHA256 returns the checksum of a file, in hex.
func SHA256(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	for err == nil {
		if _, err = io.CopyN(hash, file, 16<<20); err == nil {
			err = ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
