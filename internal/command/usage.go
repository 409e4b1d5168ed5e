package command

import (
	"fmt"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"bionic/sdk"
)

// Path returns the words of the command's name.
func (c *Command) Path() []string { return strings.Fields(c.Name) }

// Usage returns the command's name and arguments, as in "compare [TARGET…]".
func (c *Command) Usage() string {
	args := c.Args.Name
	if c.Args.Max > 1 {
		args += "…"
	}
	if c.Args.Min == 0 && c.Args.Max > 0 {
		args = "[" + args + "]"
	}
	return strings.TrimSpace(c.Name + " " + args)
}

// Flag reports whether the option stands alone, with no value after it.
func (o Option) Flag() bool { return o.Type() == "bool" }

// Usage returns the option as it is typed, as in "--nulls N".
func (o Option) Usage() string {
	value := o.Placeholder
	if value == "" {
		value = strings.Join(o.Choices, "|")
	}
	return strings.TrimSpace("--" + o.Name + " " + value)
}

// Describe returns the option's help, with its default where that says something.
func (o Option) Describe() string {
	switch text := sdk.Format(o.Default); text {
	case "", "0", "false":
		return o.Help
	default:
		return fmt.Sprintf("%s (default %s)", o.Help, text)
	}
}

// Manual returns the command's whole help as plain text. Prefix is how the
// command is started: "bionic " or "%".
func (c *Command) Manual(prefix string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n", c.Summary)
	for paragraph := range strings.SplitSeq(c.Help, "\n\n") {
		if paragraph != "" {
			fmt.Fprintf(&text, "%s\n\n", wrap(paragraph, ""))
		}
	}
	fmt.Fprintf(&text, "Usage:\n  %s%s [options]\n\nExample:\n  %s%s\n", prefix, c.Usage(), prefix, c.Example)
	if len(c.Options) > 0 {
		text.WriteString("\nOptions:\n")
	}
	for _, option := range c.Options {
		fmt.Fprintf(&text, "  %s\n%s\n", option.Usage(), wrap(option.Describe(), "      "))
	}
	return text.String()
}

func wrap(paragraph, indent string) string {
	lines := wordwrap.WrapString(strings.Join(strings.Fields(paragraph), " "), uint(80-len(indent)))
	return indent + strings.ReplaceAll(lines, "\n", "\n"+indent)
}
