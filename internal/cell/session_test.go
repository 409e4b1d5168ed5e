package cell_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"bionic/internal/cell"
	"bionic/internal/command"
	"bionic/internal/commands"
	"bionic/internal/target"
	"bionic/kernel"
	"bionic/plugins"
)

// TestMain lets the test binary serve the built-in models, as bionic does.
func TestMain(m *testing.M) {
	plugins.ServeIfAsked()
	os.Exit(m.Run())
}

// session is an interpreter and a client that keeps what its last cell showed.
type session struct {
	*cell.Interpreter
	count int

	mu       sync.Mutex
	text     strings.Builder
	displays []kernel.Display
	ids      []string
}

func newSession(t testing.TB, extra ...*command.Command) *session {
	loader := new(target.Loader)
	t.Cleanup(loader.Close)
	return &session{Interpreter: cell.New(append(commands.All(), extra...), loader)}
}

// run returns all the plain text that a cell shows.
func (s *session) run(ctx context.Context, code string) (string, error) {
	s.count++
	s.text.Reset()
	s.displays, s.ids = nil, nil
	last, err := s.Execute(ctx, kernel.Cell{Code: code, Count: s.count}, s)
	if last.Data != nil {
		s.Display(last, "")
	}
	return s.text.String(), err
}

func (s *session) mustRun(t testing.TB, code string) string {
	t.Helper()
	text, err := s.run(t.Context(), code)
	if err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return text
}

func (s *session) Print(_ kernel.Stream, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text.WriteString(text)
}

func (s *session) Display(d kernel.Display, id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.displays, s.ids = append(s.displays, d), append(s.ids, id)
	if id == "" {
		fmt.Fprintln(&s.text, d.Data["text/plain"])
	}
}

func (s *session) Update(d kernel.Display, id string) { s.Display(d, id) }
func (s *session) Page(d kernel.Display)              { s.Display(d, "") }
func (s *session) Clear(bool)                         { s.text.Reset() }

func (s *session) Input(_ context.Context, prompt string, _ bool) (string, error) {
	return "answer to " + prompt, nil
}
