package table

import (
	"bytes"
	"errors"
	"slices"
)

// Spaces is the delimiter that stands for any run of spaces and tabs.
const Spaces = ' '

// none is the delimiter of a single column, whose commas are not delimiters.
const none = '\n'

// Dialect is how a table spells its cells.
type Dialect struct {
	Delimiter byte
	// point is the decimal mark, and sure says that the sample showed it.
	point byte
	sure  bool
}

// detect chooses the delimiter from the last lines of the sample, which are
// clear of any title.
func detect(lines []line) Dialect {
	tail := lines[max(len(lines)/3, len(lines)-50):]
	most := func(test func(text []byte) bool) bool {
		n := 0
		for _, l := range tail {
			if test(l.text) {
				n++
			}
		}
		return 2*n > len(tail)
	}
	for _, delimiter := range []byte("\t;,|") {
		d := Dialect{Delimiter: delimiter, point: '.'}
		switch {
		case !most(d.divides):
		case delimiter == '\t' && most(spacedNumbers), delimiter == ',' && (most(spacedNumbers) || most(endsInDict)):
			return Dialect{Delimiter: Spaces, point: '.'}
		case delimiter == ',' && oneColumnWithCommas(lines):
			return Dialect{Delimiter: none, point: '.'}
		default:
			return d
		}
	}
	d := Dialect{Delimiter: Spaces, point: '.'}
	if !most(d.divides) && !slices.ContainsFunc(tail, func(l line) bool { return spacedNumbers(l.text) }) {
		d.Delimiter = none
	}
	return d
}

func (d Dialect) divides(text []byte) bool {
	if d.Delimiter == '\t' {
		text = bytes.TrimLeft(text, " \t") // an indent
	}
	if d.Delimiter != Spaces && bytes.IndexByte(text, d.Delimiter) < 0 {
		return false
	}
	cells, _ := d.split(nil, text)
	if d.Delimiter == '\t' && len(cells) == 2 && len(cells[1]) == 0 && bytes.ContainsAny(cells[0], ",; ") {
		return false // a stray tab at the end
	}
	return len(cells) > 1
}

// spacedNumbers reports whether spaces divide a line, whatever tabs or decimal
// commas it also has: "1 2\t3", "0,5 1,25" or "a b 0,5".
func spacedNumbers(text []byte) bool {
	fields := bytes.Fields(text)
	comma := Dialect{point: ',', sure: true}
	names := 0
	for _, field := range fields {
		if _, ok := comma.spelled(string(field)); ok && field[0] != ',' && field[len(field)-1] != ',' || isPlainNumber(field) {
			continue
		}
		if names++; bytes.ContainsRune(field, ',') || bytes.ContainsRune(text, '\t') {
			return false
		}
	}
	byTabs := bytes.Count(bytes.TrimSpace(text), []byte("\t")) + 1
	return len(fields) > byTabs && (names == 0 || len(fields) > 2)
}

// endsInDict reports whether a line is networkx's "a b {'weight': 2, 'kind': 1}".
func endsInDict(text []byte) bool {
	before, _, found := bytes.Cut(text, []byte(" {"))
	return found && !bytes.ContainsRune(before, ',')
}

// oneColumnWithCommas reports whether lines such as "0,05" are single numbers.
// Two whole numbers would not begin with a needless zero, nor be "-0"; nor,
// under one name, would the second be one digit in each of many rows.
func oneColumnWithCommas(lines []line) bool {
	telling, padded, tenths := false, false, len(lines) > 200 && len(bytes.Fields(lines[0].text)) == 1 && !bytes.ContainsRune(lines[0].text, ',')
	for _, l := range lines[len(lines)/10:] {
		whole, fraction, _ := bytes.Cut(bytes.TrimSpace(l.text), []byte(","))
		if _, ok := (Dialect{point: ',', sure: true}).spelled(string(l.text)); !ok || bytes.ContainsRune(l.text, '.') {
			return false
		}
		telling = telling || len(fraction) > 1 && fraction[0] == '0' || string(whole) == "-0"
		tenths = tenths && len(fraction) <= 1
		padded = padded || len(whole) > 1 && whole[0] == '0'
	}
	return (telling || tenths) && !padded
}

var errOpenQuote = errors.New("a quote is not closed on its line; take the line break out of the cell")

// split appends a line's cells, without their quotes and outer spaces.
func (d Dialect) split(cells [][]byte, text []byte) ([][]byte, error) {
	spaced := d.Delimiter == Spaces
	for {
		for len(text) > 0 && isSpace(text[0]) && (spaced || text[0] != d.Delimiter) {
			text = text[1:]
		}
		switch {
		case spaced && (len(text) == 0 || text[0] == '#' && (len(text) == 1 || isSpace(text[1]))):
			return cells, nil
		case len(cells) >= 2 && len(text) > 0 && text[0] == '{' && bytes.HasSuffix(bytes.TrimSpace(text), []byte("}")):
			return append(cells, bytes.TrimSpace(text)), nil // networkx's attributes
		}
		var cell []byte
		if len(text) > 0 && text[0] == '"' {
			var closed bool
			if cell, text, closed = unquote(text[1:]); !closed {
				return append(cells, cell), errOpenQuote
			}
		}
		end := 0
		for end < len(text) && text[end] != d.Delimiter && (!spaced || !isSpace(text[end])) {
			end++
		}
		if cell == nil {
			cell = text[:end]
		} else {
			cell = append(cell, text[:end]...)
		}
		if end == len(text) {
			cell, _, _ = bytes.Cut(cell, []byte(" # "))
			return append(cells, bytes.TrimSpace(cell)), nil
		}
		cells, text = append(cells, bytes.TrimSpace(cell)), text[end+1:]
	}
}

// unquote returns a copy of a quoted cell, in which "" is a quote, and what follows it.
func unquote(text []byte) (cell, rest []byte, closed bool) {
	cell = []byte{}
	for {
		part, after, found := bytes.Cut(text, []byte(`"`))
		cell = append(cell, part...)
		if !found || len(after) == 0 || after[0] != '"' {
			return cell, after, found
		}
		cell, text = append(cell, '"'), after[1:]
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }
