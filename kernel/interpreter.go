package kernel

import "context"

// Interpreter is the language that a kernel runs. The kernel calls one method
// at a time, and turns a panic during a request into an error reply. A context
// ends when the user interrupts or the kernel stops. Positions in code are byte
// offsets that lie between characters.
type Interpreter interface {
	// Info is called once, at the start, and should be quick.
	Info() Info
	// Execute runs a cell and returns the value of its last expression, or the
	// zero Display if there is none. Return an [*Error] to choose how a failure
	// is shown.
	Execute(ctx context.Context, cell Cell, out Output) (Display, error)
	// Evaluate returns the value of one expression that a client asked for.
	Evaluate(ctx context.Context, expression string) (Display, error)
	// Complete suggests replacements for the text around the cursor.
	Complete(ctx context.Context, code string, cursor int) Completion
	// Inspect returns help on the name at the cursor, or the zero Display.
	Inspect(ctx context.Context, code string, cursor int, detailed bool) Display
	// IsComplete says whether a console should run the code or ask for another
	// line, and in that case how the line is indented.
	IsComplete(code string) (status Completeness, indent string)
}

// Output is where a running cell writes. It is safe for concurrent use, and
// ignores whatever is written after the cell has ended.
type Output interface {
	// Print appends text to a stream. Small writes are sent together.
	Print(stream Stream, text string)
	// Display shows d. An id that is not empty lets Update replace it.
	Display(d Display, id string)
	// Update replaces every display that has this id, in any cell.
	Update(d Display, id string)
	// Clear removes the cell's output: now or, with wait, when more arrives.
	Clear(wait bool)
	// Page shows d in the client's pager once the cell has ended well.
	Page(d Display)
	// Input asks the user for a line. It fails if the client cannot answer or
	// the context ends.
	Input(ctx context.Context, prompt string, password bool) (string, error)
}

// Cell is code to run.
type Cell struct {
	Code string
	// Count is the number that the client shows beside the cell.
	Count int
}

// Stream names a text stream.
type Stream string

// The streams.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Display is one value in several forms.
type Display struct {
	// Data maps a MIME type to the value in that form, and always has
	// "text/plain". Text, HTML and SVG are strings, PNG is a []byte, and a JSON
	// type is anything that encoding/json takes.
	Data map[string]any
	// Metadata may be nil. An image's size goes under its MIME type.
	Metadata map[string]any
}

// Text returns a display that is only plain text.
func Text(text string) Display {
	return Display{Data: map[string]any{"text/plain": text}}
}

// Completion offers Matches in place of code[Start:End].
type Completion struct {
	Matches    []Match
	Start, End int
}

// Match is one suggestion.
type Match struct {
	Text string
	// Kind picks the client's icon: "function", "magic", "keyword", "instance",
	// "param", "path" or "property". It may be empty.
	Kind string
}

// Completeness says whether code is ready to run.
type Completeness string

// The answers of [Interpreter.IsComplete].
const (
	Complete   Completeness = "complete"
	Incomplete Completeness = "incomplete"
	Invalid    Completeness = "invalid"
	Unknown    Completeness = "unknown"
)

// Error is a failure as a client shows it. Any other error is named "Error", or
// "KeyboardInterrupt" if it wraps context.Canceled.
type Error struct {
	Name, Value string
	// Traceback is all that a notebook shows, so it should end with the name and
	// value. If it is empty, the kernel fills in that one line.
	Traceback []string
}

func (e *Error) Error() string { return e.Name + ": " + e.Value }

// Info describes a kernel to its clients.
type Info struct {
	Implementation string
	Version        string
	Banner         string
	Language       Language
}

// Language is copied by clients into a notebook's metadata.
type Language struct {
	Name           string `json:"name"`
	Version        string `json:"version"`
	MIMEType       string `json:"mimetype"`
	FileExtension  string `json:"file_extension"`
	PygmentsLexer  string `json:"pygments_lexer,omitempty"`
	CodeMirrorMode string `json:"codemirror_mode,omitempty"`
}
