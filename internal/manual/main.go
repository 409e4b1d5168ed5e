// Manual prints the reference page of the commands, from their declarations.
package main

import (
	"fmt"
	"slices"
	"strings"

	"bionic/internal/cli"
	"bionic/internal/command"
	"bionic/internal/commands"
	"bionic/internal/report"
	"bionic/internal/result"
)

const introduction = `<!-- Written by ` + "`make generate`" + ` from the commands' declarations. -->
# Commands

Each command is also a magic (%smallworld kiii) and a function (smallworld("kiii", nulls=0));
see [Cells](cells.md). [Targets and results](results.md) says what a TARGET is and what comes back.
`

func main() { fmt.Print(page()) }

func page() string {
	all := append(commands.All(), cli.Script)
	shared := command.Join(command.GraphSources, command.TraceSources, command.Outputs, []command.Option{command.Convention})
	var text strings.Builder
	text.WriteString(introduction + "\n| Command | Does |\n|---|---|\n")
	for _, c := range all {
		fmt.Fprintf(&text, "| [`%s`](#%s) | %s |\n", c.Usage(), strings.Join(c.Path(), "-"), c.Summary)
	}
	fmt.Fprintf(&text, "\n## Shared options\n\n%s", optionTable(shared))
	for _, c := range all {
		fmt.Fprintf(&text, "\n## %s\n\n%s.", c.Name, c.Summary)
		if c.Help != "" {
			fmt.Fprintf(&text, "\n\n%s", strings.TrimSpace(c.Help))
		}
		fmt.Fprintf(&text, "\n\n```text\nbionic %s\n```\n", c.Example)
		var own []command.Option
		var names []string
		for _, option := range c.Options {
			if slices.ContainsFunc(shared, func(o command.Option) bool { return o.Name == option.Name && o.Describe() == option.Describe() }) {
				names = append(names, "`--"+option.Name+"`")
			} else {
				own = append(own, option)
			}
		}
		if own != nil {
			fmt.Fprintf(&text, "\n%s", optionTable(own))
		}
		if names != nil {
			fmt.Fprintf(&text, "\nShared options: %s.\n", strings.Join(names, ", "))
		}
	}
	return text.String()
}

func optionTable(options []command.Option) string {
	table := &result.Table{Columns: []string{"Option", "Meaning"}}
	for _, option := range options {
		table.Append(option.Usage(), option.Describe())
	}
	return report.Markdown(table)
}
