//go:build unix

package fingerprint

import (
	"time"

	"golang.org/x/sys/unix"
)

// changed returns when a file's content or inode last changed. Unlike the time of
// modification, this is not carried over by mv, cp -p, tar or rsync.
func changed(path string) (time.Time, error) {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	return time.Unix(stat.Ctim.Unix()), err
}
