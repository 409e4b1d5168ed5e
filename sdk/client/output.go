package client

import (
	"bytes"
	"io"
	"strings"
	"sync"
)

const (
	// floodBytes is the most that a plugin may print in one call.
	floodBytes = 32 << 20
	// forwardBytes is how much of what it prints is passed on.
	forwardBytes = 64 << 10
	// quoteBytes is how much an error quotes.
	quoteBytes = 4 << 10
)

// output takes all that a plugin prints, and keeps the end of it.
type output struct {
	forward io.Writer

	mu    sync.Mutex
	total int64
	tail  []byte
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if room := forwardBytes - o.total; room > 0 && o.forward != nil {
		_, _ = o.forward.Write(text[:min(int64(len(text)), room)])
	}
	o.total += int64(len(text))
	o.tail = append(o.tail, text...)
	o.tail = o.tail[max(0, len(o.tail)-quoteBytes):]
	return len(text), nil
}

func (o *output) written() int64 {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.total
}

// quote returns the end of an error that shows the plugin's last words, if any.
func (o *output) quote() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if text := strings.TrimSpace(string(o.tail)); text != "" {
		return ". It last printed:\n" + text
	}
	return ""
}

// handshake is a plugin's standard output. go-plugin reads its first line, and
// the rest is ordinary output.
type handshake struct {
	reader *io.PipeReader
	writer *io.PipeWriter
	rest   io.Writer
	first  []byte
	passed bool
}

func newHandshake(rest io.Writer) *handshake {
	reader, writer := io.Pipe()
	return &handshake{reader: reader, writer: writer, rest: rest}
}

func (h *handshake) Write(text []byte) (int, error) {
	const longest = 512
	if h.passed {
		return h.rest.Write(text)
	}
	line, rest, ended := bytes.Cut(text, []byte("\n"))
	h.first = append(h.first, line[:min(len(line), longest-len(h.first))]...)
	if h.passed = ended || len(h.first) == longest; h.passed {
		_, _ = h.writer.Write(append(h.first, '\n'))
		_, _ = h.rest.Write(rest)
	}
	return len(text), nil
}

func (h *handshake) close() { _ = h.writer.Close() }

// line returns the first line. Call it only after the plugin has ended.
func (h *handshake) line() string { return strings.TrimSpace(string(h.first)) }
