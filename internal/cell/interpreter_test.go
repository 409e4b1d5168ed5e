package cell_test

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bionic/internal/cell"
	"bionic/internal/command"
	"bionic/internal/commands"
	"bionic/internal/figure"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/internal/result"
	"bionic/internal/target"
	"bionic/kernel"
)

func declare(name string, run func(ctx context.Context) error) *command.Command {
	return &command.Command{Name: name, Run: func(ctx context.Context, _ *command.Call) (*result.Result, error) {
		return new(result.Result), run(ctx)
	}}
}

func TestInterruptKeepsVariables(t *testing.T) {
	// Each would run for minutes or for ever.
	for _, endless := range []string{
		"while True: pass",
		"max([max(range(300000)) for i in range(100000)])",
		"sum(range(1 << 50))",
		"%run kiii --samples 2000000",
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		s := newSession(t, declare("soon", func(context.Context) error {
			time.AfterFunc(50*time.Millisecond, interrupt)
			return nil
		}))
		_, err := s.run(ctx, "kept = 7\nsoon()\n"+endless)
		if failure, ok := errors.AsType[*kernel.Error](err); !ok || failure.Name != "KeyboardInterrupt" {
			t.Errorf("%s: got %v, want an interrupt", endless, err)
		}
		if got := s.mustRun(t, "kept"); got != "7\n" {
			t.Errorf("after %s: kept is %q", endless, got)
		}
	}
}

func TestPanicInCommandFailsOnlyItsCell(t *testing.T) {
	s := newSession(t, declare("broken", func(context.Context) error { panic("a bug") }))
	if _, err := s.run(t.Context(), "xs = [1]\nfor x in xs: broken()"); err == nil || !strings.Contains(err.Error(), "a bug") {
		t.Fatalf("got %v", err)
	}
	s.mustRun(t, "xs.append(2)")
}

func TestProgressIsOneDisplayThatEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t, declare("train", func(ctx context.Context) error {
			task := progress.Start(ctx, "training <b>", 4)
			defer task.End()
			for step := range 4 {
				time.Sleep(490 * time.Millisecond)
				task.Add(1)
				task.Loss(1 / float64(step+1))
			}
			return nil
		}))
		s.mustRun(t, "train();")
		if ids := slices.Compact(slices.Clone(s.ids)); len(ids) != 1 || ids[0] == "" {
			t.Fatalf("display ids are %q", ids)
		}
		first, last := s.displays[0].Data["text/html"].(string), s.displays[len(s.displays)-1].Data["text/plain"]
		for _, want := range []string{"training &lt;b&gt;", ": 50%", "1s left", "loss curve"} {
			if !strings.Contains(first, want) {
				t.Errorf("%q is not in %.200s", want, first)
			}
		}
		if last != "Finished in 2.0 s" {
			t.Errorf("the final state is %q", last)
		}
	})
}

func TestRichDisplays(t *testing.T) {
	s := newSession(t)
	s.mustRun(t, `display(smallworld("bp:layers=2-3", nulls=0), table([{"<script>": 1}]), plot([1, 2]))`)
	for i, want := range [][2]string{{"text/html", "<table"}, {"text/html", "&lt;script&gt;"}, {"image/svg+xml", "<svg"}} {
		if text, _ := s.displays[i].Data[want[0]].(string); !strings.Contains(text, want[1]) {
			t.Errorf("display %d has no %s with %s", i, want[0], want[1])
		}
	}
}

func TestSavedFigureHasSizeAndProvenance(t *testing.T) {
	t.Chdir(t.TempDir())
	newSession(t).mustRun(t, `save(plot(smallworld("bp:layers=2-3", nulls=0), "degrees"), "f.png", width=4, height=2, dpi=50)`)
	file, _ := os.ReadFile("f.png")
	if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != 200 || size.Height != 100 {
		t.Errorf("got %d by %d, %v; want 200 by 100", size.Width, size.Height, err)
	}
	if stored, _ := figure.Metadata(file); !strings.Contains(stored, "bp:layers=2-3") {
		t.Errorf("the metadata is %q", stored)
	}
}

// drawn returns the SVG of a cell's one figure.
func drawn(t *testing.T, figure string) string {
	s := newSession(t)
	s.mustRun(t, "display("+figure+")")
	return s.displays[0].Data["image/svg+xml"].(string)
}

func TestEachWayToGivePointsDrawsThem(t *testing.T) {
	want := drawn(t, `plot(table([[4, 2.7], [8, 2.8]], columns=["x", "y"]))`)
	for _, args := range []string{"{4: 2.7, 8: 2.8}", "[4, 8], [2.7, 2.8]", "[4, 8], y=[2.7, 2.8]", `{"x": [4, 8], "y": [2.7, 2.8]}`} {
		if drawn(t, "plot("+args+")") != want {
			t.Errorf("plot(%s) draws something else", args)
		}
	}
}

func TestAPartIsDrawnAtItsOwnTimes(t *testing.T) {
	svg := drawn(t, "plot(traces([0, 1] * 200, rate=10).between(10, 30))")
	if !strings.Contains(svg, ">20<") || strings.Contains(svg, ">8<") {
		t.Errorf("the time axis does not run from 10 s to 30 s:\n%s", svg)
	}
}

func TestEvaluate(t *testing.T) {
	s := newSession(t)
	s.mustRun(t, "x = 2")
	if d, err := s.Evaluate(t.Context(), "x * 3 # six"); err != nil || d.Data["text/plain"] != "6" {
		t.Errorf("got %v, %v", d, err)
	}
	if _, err := s.Evaluate(t.Context(), "x = 5"); err == nil {
		t.Error("a statement was taken for an expression")
	}
}

func TestScript(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.star")
	run := func(code string) (stdout string, err error) {
		if err := os.WriteFile(path, []byte(code), 0o666); err != nil {
			t.Fatal(err)
		}
		var out, errs strings.Builder
		err = cell.Script(t.Context(), commands.All(), new(target.Loader), path, &out, &errs)
		return out.String(), err
	}
	if out, err := run("\ufeffg = graph([(0, 1)])\r\nr = %smallworld $g \\\r\n --nulls 0\r\nprint(r.edges)\r\nr.nodes\r\n"); err != nil || out != "1\n2\n" {
		t.Errorf("got %q, %v", out, err)
	}
	for _, wrong := range []string{"x = (", "nope", "1 // 0", "%smallworld --nope"} {
		if _, err := run("\n" + wrong); !refuse.Is(err) || !strings.Contains(err.Error(), "study.star, line 2\n----> "+wrong) {
			t.Errorf("%s: got %v, want a refusal that shows the line", wrong, err)
		}
	}
}

func BenchmarkEmptyCell(b *testing.B) {
	s := newSession(b)
	for b.Loop() {
		s.mustRun(b, "x = 1")
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		cell.New(commands.All(), new(target.Loader))
	}
}

func BenchmarkLoop(b *testing.B) {
	s := newSession(b)
	for b.Loop() {
		s.mustRun(b, "total = 0\nfor i in range(100000):\n    total += i * i % 7")
	}
}

func TestNULByteIsRefused(t *testing.T) {
	_, err := newSession(t).run(t.Context(), "x = 1\nx = 2\x00\nx = 3")
	failure, ok := errors.AsType[*kernel.Error](err)
	if !ok || !strings.Contains(failure.Value, "NUL byte") || !strings.Contains(failure.Traceback[0], "line 2") {
		t.Errorf("got %v, want a refusal of line 2", err)
	}
}
