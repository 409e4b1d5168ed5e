package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bionic/internal/progress"
)

// ProgressText returns a line for each task, of at most 80 columns: a bar, the
// time left and the loss curve.
func ProgressText(statuses []progress.Status) string {
	const barWidth = 12
	var text strings.Builder
	for _, s := range statuses {
		fmt.Fprintf(&text, "%-24.24s", oneLine(s.Label))
		if s.Total > 0 {
			share := min(max(float64(s.Done)/float64(s.Total), 0), 1)
			filled := int(share * barWidth)
			fmt.Fprintf(&text, " %s%s %3.0f%%", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), 100*share)
		}
		if left, known := s.Left(); known {
			fmt.Fprintf(&text, " %v left", left.Round(time.Second))
		} else {
			fmt.Fprintf(&text, " %v so far", s.Elapsed.Round(time.Second))
		}
		if n := len(s.Loss); n > 1 {
			fmt.Fprintf(&text, " loss %s %.3g", sparkline(s.Loss), s.Loss[n-1])
		}
		text.WriteString("\n")
	}
	return text.String()
}

func sparkline(values []float64) string {
	const width = 10
	levels := []rune("▁▂▃▄▅▆▇█")
	low, high := slices.Min(values), slices.Max(values)
	line := make([]rune, min(width, len(values)))
	for i := range line {
		level := 0
		// The share is NaN for a flat curve, and can be for a range too wide to hold.
		if share := (values[i*(len(values)-1)/(len(line)-1)] - low) / (high - low); share > 0 {
			level = int(share * float64(len(levels)-1))
		}
		line[i] = levels[level]
	}
	return string(line)
}
