package sweep

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"bionic/internal/command"
	"bionic/internal/refuse"
	"bionic/internal/target"
)

// standIn is a target that does not exist.
const standIn = "./no such folder/stand-in"

// Rehearse finds the faults in options that only a command can see, such as a
// --band that is no band. A command reads its options before its target, so one
// that gets as far as missing the stand-in has accepted them. Each of the
// commands is tried with the options that it has in common with the study's,
// since evaluate only hands its own on to others.
func (s *Study) Rehearse(ctx context.Context, loader *target.Loader, own *command.Command, commands []*command.Command) error {
	tried := map[string]bool{}
	for _, c := range s.Cases {
		for _, other := range commands {
			given := command.Given{}
			for name, values := range c.Options {
				if sameOption(own, other, name) {
					given[name] = values
				}
			}
			attempt := fmt.Sprintf("%s %q", other.Name, given)
			if tried[attempt] {
				continue
			}
			tried[attempt] = true
			_, err := other.Execute(ctx, loader, target.Named(standIn), given)
			if refuse.Is(err) && !strings.Contains(err.Error(), standIn) {
				return err
			}
		}
	}
	return ctx.Err()
}

func sameOption(a, b *command.Command, name string) bool {
	first, _ := a.Option(name)
	second, err := b.Option(name)
	return err == nil && reflect.DeepEqual(first, second)
}
