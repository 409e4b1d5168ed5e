package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// line is a line of the sample.
type line struct {
	text   []byte
	offset int64
	number int
	// comments counts the comments above it.
	comments int
	cells    []string
}

type lineKind int

const (
	content lineKind = iota
	empty
	comment
)

// classify says what a line is. A row of nothing but delimiters is empty.
func classify(text []byte) lineKind {
	if len(text) > 0 && text[0] >= '0' && text[0] != ';' && text[0] != '|' {
		return content
	}
	for i, c := range text {
		switch c {
		case ' ', '\t', '\r', '\n', ',', ';', '|', '\x1a':
		case '#', '%', '/':
			rest := text[i:]
			if len(bytes.TrimSpace(text[:i])) > 0 || c == '/' && !bytes.HasPrefix(rest, []byte("//")) || isSpreadsheetError(rest) {
				return content
			}
			return comment
		default:
			return content
		}
	}
	return empty
}

func isSpreadsheetError(text []byte) bool {
	return slices.ContainsFunc([]string{"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"},
		func(name string) bool { return bytes.HasPrefix(text, []byte(name)) })
}

// newline returns the byte that ends lines: old Macs, and Excel for Mac, use a carriage return alone.
func newline(src *io.SectionReader) byte {
	start := make([]byte, min(src.Size(), sampleBytes))
	n, _ := src.ReadAt(start, 0)
	if bytes.Count(start[:n], []byte("\r")) > 2*bytes.Count(start[:n], []byte("\n"))+min(1, bytes.Count(start[:n], []byte("\n"))) {
		return '\r'
	}
	return '\n'
}

// ScanLines is bufio.ScanLines for the line ending that src uses. It leaves the \r of \r\n in the line.
func ScanLines(src *io.SectionReader) bufio.SplitFunc {
	end := newline(src)
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if i := bytes.IndexByte(data, end); i >= 0 {
			return i + 1, data[:i], nil
		} else if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	}
}

// sample reads the first lines that are neither empty nor comments.
func sample(src *io.SectionReader) (*Table, []line, error) {
	t := &Table{src: src, newline: newline(src)}
	scanner := bufio.NewScanner(io.NewSectionReader(src, 0, src.Size()))
	scanner.Buffer(make([]byte, 1<<16), maxLine)
	scanner.Split(ScanLines(src))
	var lines []line
	var offset int64
	for number, size := 1, 0; len(lines) < sampleLines && (size < sampleBytes || len(lines) < leastSample) && scanner.Scan(); number++ {
		text := scanner.Bytes()
		switch classify(text) {
		case comment:
			t.Comments = append(t.Comments, string(bytes.TrimLeft(bytes.TrimSpace(text), "#%/ ")))
		case content:
			lines = append(lines, line{text: bytes.Clone(text), offset: offset, number: number, comments: len(t.Comments)})
			size += len(text)
		}
		offset += int64(len(text)) + 1
	}
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, nil, errLongLine
	case err != nil:
		return nil, nil, err
	case len(lines) == 0:
		return t, nil, ErrEmpty
	}
	return t, lines, nil
}

var errLongLine = errors.New("a line is longer than the limit of 64 MiB; save the table as .npy")
