// Package source reads a cell's text: it finds the logical lines, the magics
// among them, and what is left open at the end, and it translates the whole
// into plain Starlark. It accepts any text and runs nothing.
package source

import (
	"regexp"
	"strings"
	"sync"
)

// Line is a logical line: open brackets, triple quotes and a final backslash
// carry it over line breaks. Offsets are in bytes from its start.
type Line struct {
	Text string
	// Code is Text with its comments and the insides of its strings blanked.
	Code string
	// Magic is where the % of a magic is, or -1. The rest of the line is its words.
	Magic int
	// Brackets are those still open at the end, outermost first.
	Brackets []int
	// Quote is where the content of a string that is still open starts, or -1.
	Quote int
	// Comment says that the line ends inside a comment.
	Comment bool
	// Continues says that the line needs another to finish it.
	Continues bool

	// literals are the strings, without their quotes.
	literals []literal
}

type literal struct {
	from, to int
	prefix   string
}

// Split returns the logical lines of text, of which there is at least one.
func Split(text string) []Line {
	var lines []Line
	for {
		line := scan(text)
		lines = append(lines, line)
		if len(line.Text) == len(text) {
			return lines
		}
		text = text[len(line.Text)+1:]
	}
}

// Last returns the logical line in which text ends.
func Last(text string) Line {
	lines := Split(text)
	return lines[len(lines)-1]
}

// Blank reports whether the line holds no code.
func (l Line) Blank() bool { return strings.TrimSpace(l.Code) == "" }

// Indent returns the line's leading space.
func (l Line) Indent() string { return l.Text[:len(l.Text)-len(strings.TrimLeft(l.Text, " \t"))] }

type scanner struct {
	Line
	text string
	code []byte
}

// scan reads the first logical line of text.
func scan(text string) Line {
	s := scanner{Line: Line{Magic: -1, Quote: -1}, text: text}
	for s.rest() != "" && (s.rest()[0] != '\n' || len(s.Brackets) > 0) {
		s.token()
	}
	s.Text, s.Code = text[:len(s.code)], string(s.code)
	s.Continues = s.Continues || len(s.Brackets) > 0 || strings.HasSuffix(s.Code, `\`)
	return s.Line
}

func (s *scanner) rest() string { return s.text[len(s.code):] }

func (s *scanner) keep(n int) { s.code = append(s.code, s.rest()[:n]...) }

func (s *scanner) blank(n int) { s.code = append(s.code, strings.Repeat(" ", n)...) }

func (s *scanner) token() {
	rest := s.rest()
	s.Comment = rest[0] == '#'
	switch c := rest[0]; {
	case s.Comment:
		comment, _, _ := strings.Cut(rest, "\n")
		s.blank(len(comment))
	case c == '"' || c == '\'':
		s.quoted()
	case strings.HasPrefix(rest, "\\\n"):
		s.keep(2)
	case c == '%' && s.atMagic():
		s.magic()
	case c == '(' || c == '[' || c == '{':
		s.Brackets = append(s.Brackets, len(s.code))
		s.keep(1)
	case (c == ')' || c == ']' || c == '}') && len(s.Brackets) > 0:
		s.Brackets = s.Brackets[:len(s.Brackets)-1]
		s.keep(1)
	default:
		s.keep(1)
	}
}

// atMagic reports whether a % here stands where a value should start, and so
// cannot be the remainder operator.
func (s *scanner) atMagic() bool {
	before := strings.TrimRight(s.text[:len(s.code)], " \t")
	return len(s.Brackets) == 0 && !hasTime(s.rest()) &&
		(before == "" || strings.HasSuffix(before, "=") || strings.HasSuffix(before, timeMagic) || strings.TrimSpace(before) == "return")
}

func (s *scanner) magic() {
	s.Magic = len(s.code)
	end := 0
	for line := range strings.Lines(s.rest()) {
		if end += len(line); !strings.HasSuffix(line, "\\\n") {
			end -= len(line) - len(strings.TrimSuffix(line, "\n"))
			break
		}
	}
	s.keep(end)
}

func (s *scanner) quoted() {
	before := s.text[:len(s.code)]
	quote := s.rest()[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.rest(), triple) {
		quote = triple
	}
	s.keep(len(quote))
	start, rest, n := len(s.code), s.rest(), 0
	for n < len(rest) && !strings.HasPrefix(rest[n:], quote) && (rest[n] != '\n' || len(quote) == 3) {
		if rest[n] == '\\' {
			n++
		}
		n = min(n+1, len(rest))
	}
	s.blank(n)
	s.literals = append(s.literals, literal{start, start + n, before[len(strings.TrimRight(before, "rb")):]})
	if strings.HasPrefix(rest[n:], quote) {
		s.keep(len(quote))
	} else if n == len(rest) {
		s.Quote, s.Continues = start, len(quote) == 3
	}
}

// Pattern returns a regular expression that is compiled at its first use, so
// that it costs nothing when the program starts.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
