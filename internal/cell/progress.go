package cell

import (
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"time"

	"github.com/google/uuid"

	"bionic/internal/cell/value"
	"bionic/internal/figure"
	"bionic/internal/progress"
	"bionic/internal/report"
	"bionic/kernel"
)

// Screen is the part of [kernel.Output] that shows progress.
type Screen interface {
	Display(d kernel.Display, id string)
	Update(d kernel.Display, id string)
}

// ShowProgress keeps one display of the returned context's tasks up to date,
// from when the first is seen. Finish leaves a last line in its place.
func ShowProgress(ctx context.Context, out Screen) (watched context.Context, finish func(failure error)) {
	start, view := time.Now(), progressView{out: out}
	watched, stop := progress.Watch(ctx, view.update)
	return watched, func(failure error) {
		stop()
		if view.id == "" {
			return
		}
		ending := "Finished in"
		if failure != nil {
			ending = "Stopped after"
		}
		text := fmt.Sprintf("%s %.1f s", ending, time.Since(start).Seconds())
		view.send(text, "<small>"+text+"</small>")
	}
}

type progressView struct {
	out Screen
	// id is empty until the display exists.
	id string
}

func (v *progressView) update(tasks []progress.Status) {
	if len(tasks) == 0 {
		if v.id != "" {
			v.send("Working…", "<small>Working…</small>")
		}
		return
	}
	var page strings.Builder
	curve := ""
	for _, task := range tasks {
		page.WriteString(bar(task))
		if curve == "" && len(task.Loss) > 1 {
			curve = lossCurve(task)
		}
	}
	v.send(report.ProgressText(tasks), page.String()+curve)
}

func (v *progressView) send(text, page string) {
	d := kernel.Text(text)
	d.Data["text/html"] = page
	if v.id != "" {
		v.out.Update(d, v.id)
		return
	}
	v.id = uuid.NewString()
	v.out.Display(d, v.id)
}

// bar is one task's line. A bar with no value is drawn as moving to and fro.
func bar(task progress.Status) string {
	amount, text := "", task.Label
	if task.Total > 0 {
		amount = fmt.Sprintf(` value="%d" max="%d"`, task.Done, task.Total)
		text += fmt.Sprintf(": %d%%", 100*task.Done/task.Total)
	}
	if left, known := task.Left(); known {
		text += fmt.Sprintf(", %s left", max(left.Round(time.Second), time.Second))
	}
	return fmt.Sprintf("<div><progress%s></progress> %s</div>", amount, html.EscapeString(text))
}

// lossCurve is empty if the curve cannot be drawn, which must not fail the cell.
func lossCurve(task progress.Status) string {
	svg, err := value.SVG(figure.Lines{
		Title: task.Label, X: figure.Axis{Label: "step"}, Y: figure.Axis{Label: "loss"},
		Series: []figure.Series{{Y: task.Loss}},
	}, figure.Options{Width: 4.5, Height: 2})
	if err != nil {
		return ""
	}
	return `<img alt="loss curve" src="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString([]byte(svg)) + `">`
}
