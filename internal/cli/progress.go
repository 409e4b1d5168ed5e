package cli

import (
	"cmp"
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
	terminal, isFile := w.(*os.File)
	if !isFile || !term.IsTerminal(int(terminal.Fd())) || os.Getenv("TERM") == "dumb" {
		var next time.Time
		pause := 2 * time.Second
		return progress.Watch(ctx, func(statuses []progress.Status) {
			if len(statuses) > 0 && time.Now().After(next) {
				next, pause = time.Now().Add(pause), min(2*pause, time.Minute)
				fmt.Fprint(w, report.ProgressText(statuses))
			}
		})
	}
	shown := false
	draw := func(statuses []progress.Status) {
		if shown || len(statuses) > 0 {
			width, height, _ := term.GetSize(int(terminal.Fd()))
			fmt.Fprint(w, frame(statuses, cmp.Or(width, 80), cmp.Or(height, 24)))
		}
		shown = len(statuses) > 0
	}
	watched, stopWatching := progress.Watch(ctx, draw)
	return watched, func() { stopWatching(); draw(nil) }
}

// frame replaces what is below the cursor with the bars that fit, and goes back
// to the first, so that the next frame erases nothing that a plugin has printed.
func frame(statuses []progress.Status, width, height int) string {
	const up, eraseBelow = "\x1b[A", "\x1b[J"
	statuses = statuses[:min(len(statuses), height-1)]
	text := "\r" + eraseBelow
	for line := range strings.Lines(report.ProgressText(statuses)) {
		text += fmt.Sprintf("%.*s\n", width-1, strings.TrimSuffix(line, "\n"))
	}
	return text + strings.Repeat(up, len(statuses))
}
