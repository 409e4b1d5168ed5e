package command

import (
	"fmt"
	"strings"

	"bionic/internal/refuse"
	"bionic/internal/target"
)

// Parse splits the words after a command's name into arguments and options. The
// command line and the magics both use it, so they accept the same text.
func (c *Command) Parse(words []string) ([]target.Target, Given, error) {
	var args []target.Target
	given := Given{}
	for i := 0; i < len(words); i++ {
		if words[i] == "--" {
			return append(args, target.Named(words[i+1:]...)...), given, nil
		}
		if !strings.HasPrefix(words[i], "-") {
			args = append(args, target.Named(words[i])...)
			continue
		}
		name, value, joined := strings.Cut(strings.TrimLeft(words[i], "-"), "=")
		option, err := c.Option(name)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", c.Name, err)
		case joined:
		case option.Flag():
			value = "true"
		case i+1 < len(words):
			i++
			value = words[i]
		default:
			return nil, nil, refuse.Input("%s: --%s needs a value: %s", c.Name, name, option.Usage())
		}
		given[name] = append(given[name], value)
	}
	return args, given, nil
}
