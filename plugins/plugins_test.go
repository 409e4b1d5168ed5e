package plugins_test

import (
	"os"
	"testing"

	"bionic/plugins"
	"bionic/sdk/sdktest"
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
			sdktest.Check(t, command...)
		})
	}
}
