// Package sdktest drives a model from a Go test, over real gRPC.
package sdktest

import (
	"context"
	"net"
	"os/exec"
	"path/filepath"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/conformance"
	"bionic/sdk/wire"
)

// Check runs the checks of `bionic plugin check` on the plugin that the command
// starts. With no command it builds the package under test, which must be main.
func Check(t *testing.T, command ...string) {
	t.Helper()
	if len(command) == 0 {
		command = []string{filepath.Join(t.TempDir(), "plugin.exe")}
		if output, err := exec.Command("go", "build", "-o", command[0], ".").CombinedOutput(); err != nil {
			t.Fatalf("go build: %v\n%s", err, output)
		}
	}
	config := client.Config{Name: "under test", Command: command, Output: t.Output()}
	for _, finding := range conformance.Check(t.Context(), config, nil) {
		if finding.Failed() {
			t.Errorf("%s: %v\n%s", finding.Check, finding.Err, finding.Mend)
		}
	}
}

// Start serves a model in this process until the test ends. Parameters that a
// request leaves out take their defaults:
//
//	graph, err := sdktest.Start(t, model).Graph(ctx, &sdk.Request{Params: sdk.Params{"neurons": 5}})
func Start(t testing.TB, model sdk.Model) *client.Plugin {
	t.Helper()
	listener := bufconn.Listen(wire.ChunkBytes)
	server := grpc.NewServer(wire.ServerOptions()...)
	wire.RegisterModelServer(server, sdk.Service(model))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)

	conn, err := grpc.NewClient("passthrough:model", append(wire.DialOptions(),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }),
	)...)
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := client.Connect(t.Context(), model.Describe().Name, conn)
	t.Cleanup(plugin.Close)
	if err != nil {
		t.Fatal(err)
	}
	return plugin
}
