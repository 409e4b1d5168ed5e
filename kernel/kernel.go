// Package kernel speaks the Jupyter messaging protocol, version 5.5, on behalf
// of an [Interpreter].
package kernel

import (
	"context"
	"errors"
)

// Serve runs a kernel on the sockets that the connection file names. It returns
// nil when a client shuts it down, the process gets SIGTERM, its launcher dies
// or ctx ends. It takes SIGINT to mean "interrupt the cell", so ctx must not end
// on that signal.
func Serve(ctx context.Context, connectionFile string, interpreter Interpreter) error {
	return errors.ErrUnsupported
}
