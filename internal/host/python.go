package host

import (
	"cmp"
	"os"
)

// python returns the command line and environment that run a Python plugin.
func python(path string) (command, env []string, err error) {
	return []string{cmp.Or(os.Getenv("BIONIC_PYTHON"), "python3"), path}, nil, nil
}
