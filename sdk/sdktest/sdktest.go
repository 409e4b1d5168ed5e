// Package sdktest drives a model from a Go test, over real gRPC.
package sdktest

import (
	"context"
	"net"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"

	"bionic/sdk"
	"bionic/sdk/client"
	"bionic/sdk/wire"
)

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
