package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"bionic/internal/progress"
	"bionic/internal/report"
)

// showProgress draws bars in place on a terminal. Anywhere else, such as a log,
// it adds plain lines at growing intervals.
func showProgress(ctx context.Context, w io.Writer) (watched context.Context, stop func()) {
	if file, isFile := w.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		var next time.Time
		pause := 2 * time.Second
		return progress.Watch(ctx, func(statuses []progress.Status) {
			if len(statuses) > 0 && time.Now().After(next) {
				next, pause = time.Now().Add(pause), min(2*pause, time.Minute)
				fmt.Fprint(w, report.ProgressText(statuses))
			}
		})
	}
	lines := 0
	draw := func(statuses []progress.Status) {
		const up, eraseBelow, noWrap, wrap = "\x1b[A", "\x1b[J", "\x1b[?7l", "\x1b[?7h"
		if lines > 0 || len(statuses) > 0 {
			fmt.Fprint(w, strings.Repeat(up, lines), "\r", eraseBelow, noWrap, report.ProgressText(statuses), wrap)
		}
		lines = len(statuses)
	}
	watched, stopWatching := progress.Watch(ctx, draw)
	return watched, func() { stopWatching(); draw(nil) }
}
