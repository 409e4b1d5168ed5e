package metrics

import "fmt"

// Undefined is the error of a measure that has no value on valid input, such
// as the path length of a graph with no edges. Its text is the cause.
type Undefined string

func (u Undefined) Error() string { return string(u) }

// Undefinedf formats the cause of an [Undefined] error.
func Undefinedf(format string, args ...any) error {
	return Undefined(fmt.Sprintf(format, args...))
}
