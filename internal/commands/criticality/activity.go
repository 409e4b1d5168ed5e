package criticality

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"bionic/internal/command"
	"bionic/internal/figure"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/internal/result"
	"bionic/metrics"
	"bionic/metrics/criticality"
)

// measureActivity adds all that comes from pooled events, and the verdict.
func measureActivity(ctx context.Context, call *command.Call, traces *metrics.Traces, time timebase, r *result.Result) error {
	activity, err := findEvents(call, traces, r)
	if err != nil {
		return err
	}
	width := call.Int("bin")
	if width == 0 {
		width = criticality.MeanInterval(activity)
	}
	r.Set("bin_samples", width)
	r.Add(result.Number("events", "", floats.Sum(activity)), result.Number("bin", time.unit, float64(width)/time.rate))

	widths := slices.Compact([]int{max(1, width/2), width, 2 * width})
	task := progress.Start(ctx, "fitting branching and avalanches", len(widths)+1)
	defer task.End()
	scalings := make([]*criticality.Scaling, len(widths))
	err = parallel.For(ctx, len(widths), func(i int) (err error) {
		defer task.Add(1)
		scalings[i], err = criticality.FitAvalanches(ctx, criticality.Bin(activity, widths[i]))
		return err
	})
	if err != nil {
		return err
	}
	branching, undefined := criticality.BranchingRatio(ctx, criticality.Bin(activity, width))
	if ctx.Err() != nil {
		return ctx.Err()
	}
	scaling := scalings[slices.Index(widths, width)]
	addBranching(r, branching, undefined, float64(width)/time.rate, time.unit)
	addAvalanches(r, scaling)
	r.Tables = append(r.Tables, binTable(widths, scalings))
	verdict, reason := criticality.Judge(branching, undefined, scaling)
	r.Verdict, r.Reason = string(verdict), reason
	return nil
}

func findEvents(call *command.Call, traces *metrics.Traces, r *result.Result) ([]float64, error) {
	kind := call.Text("events")
	if kind != "crossings" && criticality.AreCounts(traces.Channels) {
		if kind == "auto" {
			r.Notef("Every value is a whole number from 0, so the values were taken as counts of events; for a measured signal use --events crossings.")
		}
		r.Set("events", "counts")
		r.Did("Counts of events were summed over channels.")
		return criticality.Pool(traces.Channels), nil
	}
	if kind == "counts" {
		return nil, refuse.Input("--events counts needs whole numbers from 0 to 1e9, and %s has other values; use --events crossings", call.Args[0])
	}
	threshold := call.Float("event-sd")
	r.Set("events", "crossings")
	r.Set("event_sd", threshold)
	r.Did(fmt.Sprintf("Events were upward crossings of %g standard deviations above each channel's mean, pooled over channels.", threshold), beggs2003)
	return criticality.Events(traces.Channels, threshold), nil
}

func addBranching(r *result.Result, b *criticality.Branching, undefined error, bin float64, unit string) {
	if undefined != nil {
		r.Add(result.Of("branching_ratio", "", 0, undefined).AsKey(), result.Of("timescale", unit, 0, undefined))
		return
	}
	bins, err := b.Timescale()
	timescale := criticality.Estimate{Value: bins.Value * bin, Low: bins.Low * bin, High: bins.High * bin}
	r.Add(estimate("branching_ratio", "", b.Ratio, nil).AsKey(), estimate("timescale", unit, timescale, err))
	r.Set("branching_lags", len(b.Slopes))
	r.Did(fmt.Sprintf("The branching ratio was estimated by multistep regression over %d lags of %.3g %s (R² = %.2f), with a jackknife interval over 10 stretches.",
		len(b.Slopes), bin, unit, b.RSquared), wilting2018)

	lags, fitted := make([]float64, len(b.Slopes)), make([]float64, len(b.Slopes))
	for k := range lags {
		lags[k], fitted[k] = float64(k+1)*bin, b.Scale*math.Pow(b.Ratio.Value, float64(k+1))
	}
	r.Figures = append(r.Figures, figure.Lines{
		Title: "Memory of the activity", X: figure.Axis{Label: "lag", Unit: unit}, Y: figure.Axis{Label: "regression slope"},
		Series: []figure.Series{
			{Name: "measured", X: lags, Y: b.Slopes},
			{Name: fmt.Sprintf("branching ratio %.3f", b.Ratio.Value), X: lags, Y: fitted, Style: figure.Dashed},
		},
	})
}

// exponents returns the measures of one width of bin.
func exponents(s *criticality.Scaling) []result.Measure {
	exponent := func(name string, law *criticality.PowerLaw, undefined error) result.Measure {
		if undefined != nil {
			return result.Of(name, "", 0, undefined)
		}
		return estimate(name, "", law.Exponent, nil)
	}
	predicted, err := s.PredictedSlope()
	return []result.Measure{
		exponent("size_exponent", s.Size, s.SizeErr).AsKey(), exponent("duration_exponent", s.Duration, s.DurationErr),
		estimate("size_duration_slope", "", s.Slope, s.SlopeErr), estimate("predicted_slope", "", predicted, err),
	}
}

func addAvalanches(r *result.Result, s *criticality.Scaling) {
	r.Add(result.Number("avalanches", "", s.Avalanches))
	r.Add(exponents(s)...)
	r.Add(estimate("restart_ratio", "", s.Restart, s.RestartErr))
	table := &result.Table{
		Title: "Power laws against their rivals (a positive log ratio favours the power law)",
		Columns: []string{"of", "from", "to", "avalanches", "KS distance",
			"log ratio to exponential", "p (exponential)", "log ratio to log-normal", "p (log-normal)"},
	}
	plot := figure.Lines{
		Title: "Avalanches", X: figure.Axis{Label: "size in events, or duration in bins", Log: true},
		Y: figure.Axis{Label: "share at least as large", Log: true},
	}
	for i, law := range []*criticality.PowerLaw{s.Size, s.Duration} {
		if name := []string{"size", "duration"}[i]; law != nil {
			table.Append(name, int(law.Min), int(law.Max), law.Count, law.Distance,
				law.Exponential.LogRatio, law.Exponential.P, law.LogNormal.LogRatio, law.LogNormal.P)
			plot.Series = append(plot.Series,
				figure.Series{Name: name, X: law.At, Y: law.Observed, Style: figure.Points},
				figure.Series{Name: fmt.Sprintf("%s exponent %.2f", name, law.Exponent.Value), X: law.At, Y: law.Fitted, Style: figure.Dashed})
		}
	}
	if len(table.Rows) > 0 {
		r.Tables, r.Figures = append(r.Tables, table), append(r.Figures, plot)
		r.Did("Avalanches were runs of non-empty bins; their sizes and durations were fitted with truncated power laws by discrete maximum likelihood, "+
			"from the lower bound that minimised the Kolmogorov-Smirnov distance, and set against exponential and log-normal laws by likelihood ratio.",
			beggs2003, clauset2009)
	}
}

func binTable(widths []int, scalings []*criticality.Scaling) *result.Table {
	table := &result.Table{
		Title: "Avalanches at other widths of bin", Detail: true,
		Columns: []string{"bin (samples)", "avalanches", "size exponent", "duration exponent", "size-duration slope", "predicted slope"},
	}
	for i, s := range scalings {
		row := []any{widths[i], s.Avalanches}
		for _, m := range exponents(s) {
			row = append(row, cell(m))
		}
		table.Append(row...)
	}
	return table
}
