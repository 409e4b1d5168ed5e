package main

import (
	"os"
	"strings"
	"testing"

	"bionic/internal/commands"
)

func TestThePageIsCurrent(t *testing.T) {
	if committed, err := os.ReadFile("../../docs/commands.md"); err != nil || string(committed) != page() {
		t.Errorf("docs/commands.md is out of date; run `make generate` (%v)", err)
	}
}

func TestEveryCommandHasAnExampleThatItAccepts(t *testing.T) {
	for _, c := range commands.All() {
		words, named := strings.CutPrefix(c.Example, c.Name)
		args, given, err := c.Parse(strings.Fields(words))
		if err == nil {
			_, err = c.Prepare(nil, args, given)
		}
		if !named || c.Summary == "" || err != nil {
			t.Errorf("%s has the summary %q and the example %q: %v", c.Name, c.Summary, c.Example, err)
		}
	}
}
