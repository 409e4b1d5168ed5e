package command

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"bionic/internal/option"
	"bionic/internal/result"
	"bionic/internal/target"
)

// Passes reports whether a command that runs others hands the option on to them.
func Passes(o Option) bool { return !o.Output && o.Name != Seed.Name && o.Name != Seeds.Name }

// Passed returns every option that some of the commands take, so that advice from
// any of them can be followed. One that means different things is plain text
// here, for each to check.
func Passed(commands []*Command) (passed []Option) {
	commands = slices.DeleteFunc(slices.Clone(commands), func(c *Command) bool { return c.Parts != nil })
	var lists [][]Option
	for _, c := range commands {
		lists = append(lists, c.Options)
	}
	passed = slices.DeleteFunc(option.Join(lists...), func(o Option) bool { return !Passes(o) })
	ofReading := option.Of[target.Options]()
	for i, first := range passed {
		if _, reading := option.Find(ofReading, first.Name); reading {
			continue
		}
		var takers []string
		alike := true
		for _, c := range commands {
			if own, has := option.Find(c.Options, first.Name); has {
				takers, alike = append(takers, c.Name), alike && reflect.DeepEqual(own, first)
			}
		}
		names := strings.Join(takers, ", ")
		if passed[i].Help = names + ": " + first.Help; !alike && !first.Flag() {
			passed[i] = Option{Name: first.Name, Default: "", Help: "as in " + names, Placeholder: first.Placeholder, Optional: true}
		}
		passed[i].Passed = true
	}
	return passed
}

// Tests settles the options of each family that the command runs.
func (c *Command) Tests(given Given) (tests []Test, err error) {
	if c.test != nil {
		t, err := c.test(given)
		return []Test{t}, err
	}
	for _, part := range c.Parts {
		own, err := part.Tests(given)
		if err != nil {
			return nil, err
		}
		tests = append(tests, own...)
	}
	return tests, nil
}

// NoteRuns says, of a result with one part a target, how the targets were run.
func NoteRuns(r *result.Result) {
	for _, part := range r.Parts {
		if data, used := part.Settings["data"]; used {
			r.Set("data", data)
		}
	}
	if seeds := len(r.Parts[0].Seeds); seeds > 1 {
		r.Set("seeds", seeds)
		r.Notef("Values are means over %d seeds, with their 95%% intervals or ± half of them.", seeds)
	}
}

// Align returns the tests to use on all the recordings among subjects that stand
// side by side. A model has its own time and rhythm, and keeps the tests as they are.
func Align(ctx context.Context, tests []Test, subjects []Subject) (aligned []Test, err error) {
	recordings := slices.DeleteFunc(slices.Clone(subjects), Subject.IsModel)
	aligned = make([]Test, len(tests))
	for i, t := range tests {
		if aligned[i], err = t.Aligned(ctx, recordings); err != nil {
			return nil, err
		}
	}
	return aligned, nil
}

// WithChanges returns the given options, and those that aligning has added to the tests.
func WithChanges(given Given, aligned []Test) Given {
	all := Given{}
	for _, t := range aligned {
		maps.Copy(all, t.Given())
	}
	maps.Copy(all, given)
	return all
}
