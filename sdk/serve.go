package sdk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"bionic/sdk/wire"
)

// Serve runs a model as a plugin until the host is done with it. Call it from
// main, and print nothing before it.
func Serve(model Model) {
	if os.Getenv(wire.Handshake.MagicCookieKey) != wire.Handshake.MagicCookieValue {
		fmt.Fprintf(os.Stderr, "This is a bionic plugin. Try: bionic evaluate %s\n", os.Args[0])
		os.Exit(2)
	}
	// Only the host holds the other end of stdin, so its end is the host's death.
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	}()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake,
		Plugins:         plugin.PluginSet{wire.PluginName: &served{model: model}},
		Logger:          hclog.NewNullLogger(),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, wire.ServerOptions()...)...)
		},
	})
}

type served struct {
	plugin.NetRPCUnsupportedPlugin
	model Model
}

func (p *served) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	wire.RegisterModelServer(server, Service(p.model))
	return nil
}

func (p *served) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, errors.ErrUnsupported
}
