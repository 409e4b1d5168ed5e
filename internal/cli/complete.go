package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bionic/internal/command"
	"bionic/internal/fetch"
)

// complete tells a shell what may follow the words of a command.
func (a *app) complete(c *command.Command, words []string, partial string) ([]string, cobra.ShellCompDirective) {
	var offers []string
	files := true
	if option, awaited := awaitedOption(c, words); awaited {
		offers, files = option.Choices, option.Path
	} else if strings.HasPrefix(partial, "-") {
		files = false
		for _, option := range c.Options {
			offers = append(offers, "--"+option.Name+"\t"+option.Help)
		}
	} else if c.Args.Name == "TARGET" {
		offers = slices.Concat(a.loader.Models(), fetch.Brains())
	} else if c.Args.Name == "MODEL" {
		offers = a.loader.Models()
	}
	offers = slices.DeleteFunc(slices.Clone(offers), func(offer string) bool { return !strings.HasPrefix(offer, partial) })
	if files {
		return offers, cobra.ShellCompDirectiveDefault
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

// awaitedOption returns the option whose value comes next, if there is one.
func awaitedOption(c *command.Command, words []string) (command.Option, bool) {
	if len(words) == 0 {
		return command.Option{}, false
	}
	name, dashed := strings.CutPrefix(words[len(words)-1], "--")
	option, err := c.Option(name)
	return option, dashed && err == nil && !option.Flag()
}
