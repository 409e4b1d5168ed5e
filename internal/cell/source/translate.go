package source

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// The functions that translated text calls, which the host must define.
const (
	// MagicFunc takes a magic's words: a string for each literal word, and a tuple
	// of parts for each that has a $.
	MagicFunc = "__magic__"
	// ShowFunc displays the value of a magic that is not the cell's last line.
	ShowFunc = "__show__"
	// HelpFunc takes the topic of a "name?" line.
	HelpFunc = "__help__"
	// ClockFunc starts a timing. TimeFunc takes what it gave and a value, ends
	// the timing, and returns the value.
	ClockFunc = "__clock__"
	TimeFunc  = "__time__"
)

// Error is a mistake in a cell's text, on a line counted from 1.
type Error struct {
	Line int
	error
}

// Translate returns a cell as plain Starlark, with every line where it was.
func Translate(cell string) (string, error) {
	if before, _, found := strings.Cut(cell, "\x00"); found { // Starlark would take it for the end
		return "", Error{strings.Count(before, "\n") + 1, errors.New(`the line holds a NUL byte; in a string, write \x00`)}
	}
	lines := Split(strings.ReplaceAll(cell, "\r\n", "\n"))
	last := lastCode(lines)
	var out strings.Builder
	for i, line := range lines {
		code, err := line.translate(i == last && line.Indent() == "")
		if err != nil {
			return "", Error{strings.Count(out.String(), "\n") + 1, err}
		}
		out.WriteString(code)
		out.WriteString(strings.Repeat("\n", 1+strings.Count(line.Text, "\n")-strings.Count(code, "\n")))
	}
	return out.String(), nil
}

// Quiet reports whether a cell ends in a semicolon, which hides its value.
func Quiet(cell string) bool {
	lines := Split(cell)
	last := lastCode(lines)
	return last >= 0 && lines[last].Magic < 0 && strings.HasSuffix(strings.TrimSpace(lines[last].Code), ";")
}

func lastCode(lines []Line) int {
	for i, line := range slices.Backward(lines) {
		if !line.Blank() {
			return i
		}
	}
	return -1
}

// CellMagic splits a cell that starts with %% into that line, less the %%, and
// the lines after it.
func CellMagic(cell string) (head, body string, ok bool) {
	cell, ok = strings.CutPrefix(strings.TrimLeft(cell, spaces), "%%")
	head, body, _ = strings.Cut(cell, "\n")
	return head, body, ok
}

const timeMagic = "%time"

// hasTime reports whether text starts with %time, the one magic that takes code
// in place of words.
func hasTime(text string) bool {
	return strings.HasPrefix(text, timeMagic+" ")
}

var (
	helpLine = Pattern(`^\s*(?:\?\??\s*(%{0,2}[\pL\pN_.-]*)|(%{0,2}[\pL_][\pL\pN_. -]*)\?\??)\s*$`)
	// timed matches all before the timed expression, in "%time x = f()" and "x = %time f()".
	timed = Pattern(`^(\s*)(?:([^=%]+=)\s*%time |%time ([\pL\pN_,.\[\]" ]+[-+*/]?=)?)([^=]|$)`)
)

func (l Line) translate(last bool) (string, error) {
	if topic := helpLine().FindStringSubmatch(l.Code); topic != nil {
		return l.Indent() + HelpFunc + "(" + strconv.Quote(topic[1]+topic[2]) + ")", nil
	}
	start, before, after := 0, "", ""
	if m := timed().FindStringSubmatchIndex(l.Code); m != nil {
		start, before, after = m[8], l.Indent(), "))"
		if from, to := max(m[4], m[6]), max(m[5], m[7]); from >= 0 {
			before += strings.TrimSpace(l.Text[from:to])
		}
		before += TimeFunc + "(" + ClockFunc + "(), ("
	}
	if l.Magic < start {
		end := len(l.Text)
		if after != "" {
			end = max(start, len(strings.TrimRight(l.Code, spaces+";")))
		}
		return before + l.escaped(start, end) + after, nil
	}
	call, err := magicCall(l.Text[l.Magic+1:])
	code := before + l.escaped(start, l.Magic) + call + after
	if alone := !strings.ContainsAny(l.Code[:l.Magic], "=") && !strings.Contains(l.Code[:l.Magic], "return"); alone && !last {
		code = l.Indent() + ShowFunc + "(" + strings.TrimSpace(code) + ")"
	}
	return code, err
}

func magicCall(text string) (string, error) {
	words, err := Words(text)
	args := make([]string, len(words))
	for i, word := range words {
		args[i] = word.starlark()
	}
	return MagicFunc + "(" + strings.Join(args, ", ") + ")", err
}

// escape matches each escape, so that the x of `\\xe9` is not taken for one.
var escape = Pattern(`\\(?:x[89a-fA-F][0-9a-fA-F]|.)`)

// escaped returns a stretch of the line with each `\xe9` in a string as
// `\u00e9`. Papermill writes U+0080 to U+00FF that way, and Starlark rejects it.
func (l Line) escaped(from, to int) string {
	var out strings.Builder
	for _, s := range l.literals {
		if s.prefix != "" || s.from < from || s.to > to {
			continue
		}
		out.WriteString(l.Text[from:s.from])
		out.WriteString(escape().ReplaceAllStringFunc(l.Text[s.from:s.to], func(e string) string {
			if e[1] == 'x' && len(e) == len(`\xe9`) {
				return `\u00` + e[2:]
			}
			return e
		}))
		from = s.to
	}
	return out.String() + l.Text[from:to]
}
