package plugins_test

import (
	"os"
	"testing"

	"bionic/internal/fixture"
	"bionic/plugins"
	"bionic/sdk/client"
	"bionic/sdk/conformance"
	"bionic/sdk/sdktest"
)

func TestMain(m *testing.M) {
	plugins.ServeIfAsked()
	os.Exit(m.Run())
}

func TestEveryModelPassesTheConformanceKit(t *testing.T) {
	for _, name := range plugins.Names() {
		if name == "onnx" {
			continue // it needs a file
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command, err := plugins.Command(name)
			if err != nil {
				t.Fatal(err)
			}
			sdktest.Check(t, command...)
		})
	}
}

func TestONNXPassesTheConformanceKit(t *testing.T) {
	command, err := plugins.Command("onnx")
	if err != nil {
		t.Fatal(err)
	}
	config := client.Config{Name: "onnx", Command: command, Output: t.Output()}
	for _, finding := range conformance.Check(t.Context(), config, map[string]string{"file": fixture.Path(t, "models/mnist-12.onnx")}) {
		if finding.Failed() {
			t.Errorf("%s: %v", finding.Check, finding.Err)
		}
	}
}
