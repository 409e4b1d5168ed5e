package cli

import (
	"testing"

	"bionic/internal/progress"
)

func TestAFrameFitsItsTerminalAndReturnsToItsTop(t *testing.T) {
	got := frame([]progress.Status{{Label: "first"}, {Label: "second"}, {Label: "third"}}, 6, 3)
	if want := "\r\x1b[Jfirst\nsecon\n\x1b[A\x1b[A"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
