package assist

import (
	"context"
	"strings"
	"unicode"

	"bionic/internal/cell/source"
	"bionic/kernel"
)

// Inspect implements [kernel.Interpreter]. It explains the name at the cursor,
// or else the call or the magic that the cursor is in.
func (a *Assistant) Inspect(ctx context.Context, code string, cursor int, detailed bool) kernel.Display {
	rest := code[cursor:]
	line := source.Last(code[:cursor+len(rest)-len(strings.TrimLeftFunc(rest, inName))])
	for _, topic := range topics(line) {
		if text := a.explain(ctx, topic, detailed); text != "" {
			return kernel.Text(text)
		}
	}
	return kernel.Display{}
}

// topics returns what the end of a line could be about, nearest first.
func topics(line source.Line) []string {
	if line.Magic >= 0 {
		magic := line.Text[line.Magic:]
		last := magic[strings.LastIndexAny(magic, " \t")+1:]
		if variable, ok := strings.CutPrefix(last, "$"); ok {
			return []string{strings.TrimPrefix(variable, "{"), magic}
		}
		if strings.Contains(last, ":") || !strings.ContainsAny(last, "%-") {
			return []string{last + ":", magic}
		}
		return []string{magic}
	}
	topics := []string{dottedName(line.Code)}
	if line.Quote >= 0 {
		topics[0] = line.Text[line.Quote:] + ":"
	}
	for i := len(line.Brackets) - 1; i >= 0; i-- {
		topics = append(topics, dottedName(line.Code[:line.Brackets[i]]))
	}
	// Just after a call, as in "plot(g)".
	if open := strings.Index(line.Code, "("); open >= 0 && strings.HasSuffix(line.Code, ")") {
		topics = append(topics, dottedName(line.Code[:open]))
	}
	return topics
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// dottedName returns the name, such as "r.graph.nodes", in which code ends.
func dottedName(code string) string {
	return code[len(strings.TrimRightFunc(code, func(r rune) bool { return inName(r) || r == '.' })):]
}
