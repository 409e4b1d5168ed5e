package run

import (
	"os"
	"slices"
	"testing"

	"bionic/internal/figure"
	"bionic/internal/target"
	"bionic/plugins"
)

func TestMain(m *testing.M) {
	plugins.ServeIfAsked()
	os.Exit(m.Run())
}

func TestTheLossCurveCountsEpochs(t *testing.T) {
	loader := new(target.Loader)
	defer loader.Close()
	r, err := Command.Execute(t.Context(), loader, target.Named("bp:epochs=3"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if loss := r.Figures[0].(figure.Lines); loss.X.Label != "epoch" || !slices.Equal(loss.Series[0].X, []float64{1, 2, 3}) {
		t.Errorf("got %+v", loss)
	}
}
