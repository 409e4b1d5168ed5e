package assist

import (
	"context"
	"strings"

	"bionic/internal/cell/source"
	"bionic/internal/command"
	"bionic/kernel"
)

// variableAtEnd matches a $name or a ${dotted.name that is being typed.
var variableAtEnd = source.Pattern(`\$(?:\{([\pL\pN_.]*)|([\pL\pN_]*))$`)

// inMagic completes a magic, which is given from its % to the cursor.
func (a *Assistant) inMagic(ctx context.Context, magic string) offer {
	if name := variableAtEnd().FindStringSubmatch(magic); name != nil {
		if strings.Contains(name[1], ".") {
			return a.attributes(name[1])
		}
		o := offer{typed: name[1] + name[2]}
		o.add("instance", a.Scope.Variables()...)
		return o
	}
	words, typed, quoted := splitAtCursor(magic)
	if len(words) == 0 {
		o := offer{typed: typed}
		o.add("magic", a.magicNames()...)
		return o
	}
	words[0] = strings.TrimPrefix(words[0], "%")
	c, err := a.Command(words)
	if err != nil {
		return a.afterOtherMagic(words, typed)
	}
	o := a.inCommand(ctx, c, words[len(words)-1], typed)
	for i, match := range o.matches {
		if !quoted && strings.ContainsAny(match.Text, " #$") {
			o.matches[i] = quotePath(match)
		}
	}
	return o
}

// quotePath keeps a path one word. A folder's quote stays open, for the rest of the path.
func quotePath(match kernel.Match) kernel.Match {
	if match.Text = "'" + match.Text; !strings.HasSuffix(match.Text, "/") {
		match.Text += "'"
	}
	return match
}

// splitAtCursor returns a magic's finished words, and the one being typed less its opening quote.
func splitAtCursor(magic string) (words []string, typed string, quoted bool) {
	scanned, unclosed := source.Words(magic)
	for _, word := range scanned {
		if word.End < len(magic) {
			words = append(words, word.Text())
		} else if typed = magic[word.Start:]; unclosed != nil {
			typed = strings.TrimLeft(typed, `"'`)
		}
	}
	return words, typed, unclosed != nil
}

// afterOtherMagic completes what follows %help, %cd, %%writefile, or the first word of a two-word command.
func (a *Assistant) afterOtherMagic(words []string, typed string) offer {
	o := offer{typed: typed}
	switch words[0] {
	case "help":
		o.add("function", a.Scope.Names()...)
		o.add("instance", a.models()...)
	case "cd", "%writefile":
		o.addPaths()
	}
	for _, c := range a.Library.Commands {
		if second, ok := strings.CutPrefix(c.Name, strings.Join(words, " ")+" "); ok {
			o.add("magic", second)
		}
	}
	return o
}

func (a *Assistant) inCommand(ctx context.Context, c *command.Command, previous, typed string) offer {
	if name, text, joined := strings.Cut(typed, "="); joined && strings.HasPrefix(typed, "--") {
		option, _ := c.Option(name[len("--"):])
		return optionValues(option, text)
	}
	if name, ok := strings.CutPrefix(previous, "--"); ok {
		if option, err := c.Option(name); err == nil && !option.Flag() {
			return optionValues(option, typed)
		}
	}
	if c.Args.Max > 0 && !strings.HasPrefix(typed, "-") {
		return a.targets(ctx, typed)
	}
	o := offer{typed: typed}
	for _, option := range c.Options {
		o.add("param", "--"+option.Name)
	}
	return o
}

// optionValues offers an option's choices, the lower-case words of a placeholder
// such as builtin|orl|PATH, and paths if it takes them.
func optionValues(option command.Option, typed string) offer {
	o := offer{typed: typed}
	o.add("instance", choices(option.Param)...)
	for word := range strings.SplitSeq(option.Placeholder, "|") {
		if word != "" && word == strings.ToLower(word) {
			o.add("instance", word)
		}
	}
	if option.Path {
		o.addPaths()
	}
	return o
}
