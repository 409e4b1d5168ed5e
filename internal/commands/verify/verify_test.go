package verify

import (
	"os"
	"strings"
	"testing"

	"bionic/internal/command"
	"bionic/internal/commands/smallworld"
	"bionic/internal/refuse"
	"bionic/internal/report"
	"bionic/internal/result"
	"bionic/internal/target"
)

const triangleWithTail = "source,target\na,b\nb,c\nc,a\nc,d\nd,e\n"

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
}

func verify(t *testing.T, path string) (*result.Result, error) {
	return New([]*command.Command{smallworld.Command}).Execute(t.Context(), new(target.Loader), target.Named(path), nil)
}

func TestEverySavedFormHoldsUntilItsInputChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "g.csv", triangleWithTail)
	r, err := smallworld.Command.Execute(t.Context(), new(target.Loader), target.Named("g.csv"), command.Given{"seed": {"5"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"r.json", "r.html", "r.svg", "r.pdf", "r.png"} {
		if err := report.Save(path, r); err != nil {
			t.Fatal(err)
		}
		if v, err := verify(t, path); err != nil || v.Verdict != "holds" {
			t.Errorf("%s: got %+v, %v", path, v, err)
		}
	}
	write(t, "g.csv", triangleWithTail+"e,f\n")
	v, err := verify(t, "r.png")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(report.Text(v)), " ")
	if v.Failure == "" || !strings.Contains(text, "measures.nodes.value 5 6") || !strings.Contains(text, "The file g.csv has changed") {
		t.Errorf("got %s", text)
	}
}

// The tail's distances sum to 17 over 10 pairs; C is (1 + 1 + 1/3) / 5.
const formatOne = `{"command": "smallworld", "target": "g.csv",
	"measures": {"path_length": {"value": 1.7, "unit": "edges"}, "clustering": {"value": 0.4666666666666667}},
	"settings": {"nulls": 0},
	"provenance": {"format": 1, "version": "0.1.0", "arguments": ["smallworld", "g.csv", "--nulls=0"], "seed": 1}}`

func TestStoredFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "g.csv", triangleWithTail)
	write(t, "program", "#!/bin/sh\ntouch ran\n")
	for _, c := range []struct{ old, new, want string }{
		{"", "", "holds"},
		{"1.7,", "1.70001,", "differs"},
		{`"format": 1`, `"format": 2`, "update bionic"},
		{`"provenance"`, `"other"`, "holds no result"},
		{`"settings"`, `"parts": [null], "settings"`, "holds no result"},
		{`["smallworld"`, `["graph"`, "no measurement that verify can repeat; save the result or figure of one of these: smallworld"},
		{`"--nulls=0"`, `"--save=ran"`, "never stores"},
		{`"g.csv", "--`, `"./program", "--`, "add --trust"},
	} {
		write(t, "r.json", strings.Replace(formatOne, c.old, c.new, 1))
		switch r, err := verify(t, "r.json"); {
		case err == nil && r.Verdict == c.want:
		case refuse.Is(err) && strings.Contains(err.Error(), c.want):
		default:
			t.Errorf("with %s: got %+v, %v; want %s", c.new, r, err, c.want)
		}
	}
	if _, err := os.Stat("ran"); err == nil {
		t.Error("a saved result ran a program or wrote a file")
	}
}
