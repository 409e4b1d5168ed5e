package cell_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"bionic/kernel"
)

const prelude = `
def check(got, want):
    if got != want:
        fail("got %r, want %r" % (got, want))

def near(got, want):
    if abs(got - want) > 5e-5:
        fail("got %r, want %r" % (got, want))
`

// TestLanguage runs each file of testdata as one session in an empty folder, with
// "---" between cells. "#! PATTERN" marks the line on which a cell must fail, and
// "#> PATTERN" lines together must match what it shows.
func TestLanguage(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(400 << 20))
	paths, _ := filepath.Glob("testdata/*.star")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if testing.Short() && strings.HasSuffix(path, "limits.star") {
				t.Skip("fills memory, which the race detector multiplies")
			}
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			s, line := newSession(t), 1
			s.mustRun(t, prelude)
			for code := range strings.SplitSeq(string(text), "\n---\n") {
				if err := checkCell(t, s, code); err != nil {
					t.Errorf("%s:%d: %v", path, line, err)
				}
				line += strings.Count(code, "\n") + 2
			}
		})
	}
}

var colour = regexp.MustCompile("\x1b\\[\\d+m")

func checkCell(t *testing.T, s *session, code string) error {
	shown, err := s.run(t.Context(), code)
	var patterns []string
	expected := false
	for i, line := range strings.Split(code, "\n") {
		if pattern, ok := strings.CutPrefix(line, "#> "); ok {
			patterns = append(patterns, pattern)
		}
		if _, pattern, ok := strings.Cut(line, "#! "); ok {
			failure, ok := errors.AsType[*kernel.Error](err)
			if !ok || !regexp.MustCompile(pattern).MatchString(failure.Error()) {
				return fmt.Errorf("got error %w, want %s", err, pattern)
			}
			traceback := colour.ReplaceAllString(strings.Join(failure.Traceback, "\n"), "")
			if place := fmt.Sprintf("In[%d], line %d", s.count, i+1); !strings.Contains(traceback, place) {
				return fmt.Errorf("%s is not in the traceback:\n%s", place, traceback)
			}
			expected = true
		}
	}
	if err != nil && !expected {
		return err
	}
	if pattern := "(?s)" + strings.Join(patterns, "\n"); !regexp.MustCompile(pattern).MatchString(shown) {
		return fmt.Errorf("showed:\n%.2000s\nwant:\n%s", shown, pattern)
	}
	return nil
}
