package fingerprint

import (
	"os"
	"time"
)

// changed returns when a file was last modified.
func changed(path string) (time.Time, error) {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}
