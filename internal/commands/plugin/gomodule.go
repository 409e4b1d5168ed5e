package plugin

import (
	"fmt"
	"slices"
	"strings"

	"bionic"
)

// sdkFolder holds the copy of the SDK in a new plugin's folder.
const sdkFolder = "bionic-sdk"

// sdkModules are the modules that the SDK's packages build from.
var sdkModules = []string{
	"github.com/fatih/color", "github.com/golang/protobuf", "github.com/hashicorp/go-hclog",
	"github.com/hashicorp/go-plugin", "github.com/hashicorp/yamux", "github.com/mattn/go-colorable",
	"github.com/mattn/go-isatty", "github.com/oklog/run", "golang.org/x/net", "golang.org/x/sys", "golang.org/x/text",
	"google.golang.org/genproto/googleapis/rpc", "google.golang.org/grpc", "google.golang.org/protobuf",
}

// addGoModule adds the SDK, and a go.mod and go.sum that need no tidying to build.
func (f files) addGoModule(name string) error {
	if err := f.add(sdkFolder, bionic.GoSDK, "."); err != nil {
		return err
	}
	var goLine, required string
	for line := range strings.Lines(string(f[sdkFolder+"/go.mod"])) {
		switch fields := strings.Fields(line); {
		case len(fields) < 2:
		case fields[0] == "go":
			goLine = line
		case slices.Contains(sdkModules, fields[0]):
			required += fmt.Sprintf("\t%s %s // indirect\n", fields[0], fields[1])
		}
	}
	f[sdkFolder+"/go.mod"] = fmt.Appendf(nil, "module bionic\n\n%s\nrequire (\n%s)\n", goLine, required)
	f["go.mod"] = fmt.Appendf(nil, "module %s\n\n%s\nrequire bionic v0.0.0\n\nreplace bionic => ./%s\n\nrequire (\n%s)\n",
		name, goLine, sdkFolder, required)
	f["go.sum"] = f[sdkFolder+"/go.sum"]
	return nil
}
