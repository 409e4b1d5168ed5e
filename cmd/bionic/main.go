// Bionic measures how brain-like a neural network is. It is a command line, a
// Jupyter kernel and the built-in models in one file.
package main

import (
	"os"

	"bionic/internal/cli"
	"bionic/internal/commands"
	"bionic/plugins"
)

func main() {
	plugins.ServeIfAsked()
	os.Exit(cli.Main(commands.All(), os.Args[1:], os.Stdout, os.Stderr))
}
