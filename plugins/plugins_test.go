package plugins_test

import (
	"os"
	"testing"

	"bionic/internal/fixture"
	"bionic/plugins"
	"bionic/sdk/client"
	"bionic/sdk/conformance"
)

func TestMain(m *testing.M) {
	plugins.ServeIfAsked()
	os.Exit(m.Run())
}

func TestEveryModelPassesTheConformanceKit(t *testing.T) {
	for _, name := range plugins.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command, err := plugins.Command(name)
			if err != nil {
				t.Fatal(err)
			}
			var params map[string]string
			if name == "onnx" {
				params = map[string]string{"file": fixture.Path(t, "models/mnist-12.onnx")}
			}
			config := client.Config{Name: name, Command: command, Output: t.Output()}
			for _, finding := range conformance.Check(t.Context(), config, params) {
				if finding.Failed() {
					t.Errorf("%s: %v", finding.Check, finding.Err)
				}
			}
		})
	}
}
