// Package plugins lists the built-in models. Each is served through the public
// SDK like anybody's: the binary starts itself as the plugin, so there is one
// file to install and no private shortcut.
package plugins

import (
	"os"

	"bionic/plugins/bp"
	"bionic/plugins/dbn"
	"bionic/plugins/izhikevich"
	"bionic/plugins/kiii"
	"bionic/plugins/lenet5"
	"bionic/plugins/onnx"
	"bionic/plugins/reservoir"
	"bionic/sdk"
)

// serveCommand is the hidden first argument that makes the binary a plugin.
const serveCommand = "serve-model"

// builtin is in the order in which the models are listed.
var builtin = []sdk.Model{bp.Model{}, dbn.Model{}, lenet5.Model{}, kiii.Model{}, reservoir.Model{}, izhikevich.Model{}, onnx.Model{}}

// Names returns the names of the built-in models.
func Names() []string {
	names := make([]string, len(builtin))
	for i, model := range builtin {
		names[i] = model.Describe().Name
	}
	return names
}

// Command returns the command line that serves a built-in model.
func Command(name string) ([]string, error) {
	self, err := os.Executable()
	return []string{self, serveCommand, name}, err
}

// ServeIfAsked serves a model and exits if this process was started by
// [Command]. Call it first in main, and in TestMain where tests run models.
func ServeIfAsked() {
	if len(os.Args) != 3 || os.Args[1] != serveCommand {
		return
	}
	for _, model := range builtin {
		if model.Describe().Name == os.Args[2] {
			sdk.Serve(model)
			os.Exit(0)
		}
	}
}
