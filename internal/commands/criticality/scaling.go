package criticality

import (
	"context"
	"fmt"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/stat"

	"bionic/internal/command"
	"bionic/internal/figure"
	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/internal/result"
	"bionic/metrics"
	"bionic/metrics/criticality"
	"bionic/metrics/signal"
)

// scaling holds the settings of the measures that describe one channel.
type scaling struct {
	call   *command.Call
	traces *metrics.Traces
	time   timebase
	band   criticality.Band
	// envelope, if set, is the filter before DFA, and ringing its settling time.
	envelope *signal.BandPass
	ringing  int
}

func newScaling(call *command.Call, traces *metrics.Traces, time timebase) (*scaling, error) {
	s := &scaling{call: call, traces: traces, time: time, band: criticality.UsualBand(time.rate)}
	if call.Text("frequencies") != "" {
		low, high, err := time.band(call, "frequencies")
		if err != nil {
			return nil, err
		}
		s.band = criticality.NewBand(low, high, time.rate)
	}
	if call.Text("envelope") != "" {
		low, high, err := time.band(call, "envelope")
		if err != nil {
			return nil, err
		}
		if s.envelope, err = signal.NewBandPass(low, high, time.rate); err != nil {
			return nil, refuse.Input("--envelope: %w", err)
		}
		s.ringing = s.envelope.Settling(traces.Samples())
	}
	return s, nil
}

// description is one series' measures, and the lines that two of them are the slopes of.
type description struct {
	measures      [3]result.Measure
	dfa, spectrum *criticality.Line
}

func (s *scaling) describe(x []float64) (d description) {
	slope := func(name string, sign float64, line *criticality.Line, undefined error) result.Measure {
		if undefined != nil {
			return result.Of(name, "", 0, undefined)
		}
		return result.Number(name, "", sign*line.Slope)
	}
	var err error
	d.dfa, err = criticality.DFA(s.amplitude(x), max(criticality.ShortestWindow, s.ringing))
	d.measures[0] = slope("dfa_exponent", 1, d.dfa, err).AsKey()
	d.spectrum, err = criticality.Aperiodic(x, s.band)
	d.measures[1] = slope("aperiodic_exponent", -1, d.spectrum, err).AsKey()
	entropy, err := criticality.PermutationEntropy(x, s.call.Int("order"))
	d.measures[2] = result.Of("permutation_entropy", "", entropy, err)
	return d
}

// amplitude returns what DFA is run on.
func (s *scaling) amplitude(x []float64) []float64 {
	if s.envelope == nil || signal.Constant(x) {
		return x
	}
	filtered := s.envelope.Apply(signal.Demean(x))
	for t, z := range signal.Analytic(filtered) {
		filtered[t] = cmplx.Abs(z)
	}
	return filtered
}

// measure adds the channels' mean measures. Their null is of single channels,
// taken in turn and shuffled, so it is wider than a mean's would be.
func (s *scaling) measure(ctx context.Context, r *result.Result) error {
	channels := s.traces.Channels
	all := make([]description, len(channels)+s.call.Int("shuffles"))
	task := progress.Start(ctx, "measuring scaling", len(all))
	defer task.End()
	err := parallel.For(ctx, len(all), func(i int) error {
		defer task.Add(1)
		x := channels[i%len(channels)]
		if i >= len(channels) {
			x = slices.Clone(x)
			parallel.Rand(s.call.Seed(), i).Shuffle(len(x), func(a, b int) { x[a], x[b] = x[b], x[a] })
		}
		all[i] = s.describe(x)
		return nil
	})
	if err != nil {
		return err
	}
	own, shuffled := all[:len(channels)], all[len(channels):]
	for k, m := range own[0].measures {
		if values := defined(own, k); len(values) > 0 {
			m.Value, m.Undefined = stat.Mean(values, nil), ""
			if len(values) < len(own) {
				r.Notef("The measure %s is the mean over the %d of %d channels where it is defined.", m.Name, len(values), len(own))
			}
		}
		if null := defined(shuffled, k); len(null) > 1 && m.Defined() {
			m = m.Against(result.Null{Kind: "shuffled channels", Count: len(null), Mean: stat.Mean(null, nil), SD: stat.StdDev(null, nil)})
		}
		r.Add(m)
	}
	r.Tables = append(r.Tables, s.channelTable(own))
	s.explain(r, own)
	return nil
}

func defined(descriptions []description, measure int) (values []float64) {
	for _, d := range descriptions {
		if m := d.measures[measure]; m.Defined() {
			values = append(values, m.Value)
		}
	}
	return values
}

func (s *scaling) channelTable(descriptions []description) *result.Table {
	table := &result.Table{
		Title: "Each channel", Detail: true,
		Columns: []string{"channel", "DFA exponent", "aperiodic exponent", "permutation entropy", "DFA R²", "aperiodic R²"},
	}
	fit := func(line *criticality.Line) any {
		if line == nil {
			return nil
		}
		return cell(result.Number("", "", line.RSquared))
	}
	for i, d := range descriptions {
		table.Append(s.traces.Names[i], cell(d.measures[0]), cell(d.measures[1]), cell(d.measures[2]), fit(d.dfa), fit(d.spectrum))
	}
	return table
}

// explain adds the settings and methods, and figures of the first channel that has each.
func (s *scaling) explain(r *result.Result, own []description) {
	r.Set("order", s.call.Int("order"))
	r.Set("shuffles", s.call.Int("shuffles"))
	r.Set("frequencies", fmt.Sprintf("%g-%g %s", s.band.Low, s.band.High, s.time.frequency))
	if i := slices.IndexFunc(own, func(d description) bool { return d.dfa != nil }); i >= 0 {
		line, of := own[i].dfa, "each channel"
		if s.envelope != nil {
			r.Set("envelope", s.call.Text("envelope"))
			of = fmt.Sprintf("each channel's amplitude at %s %s", s.call.Text("envelope"), s.time.frequency)
		}
		windows := fmt.Sprintf("%.0f-%.0f samples", line.X[0], slices.Max(line.X))
		r.Set("dfa_windows", windows)
		r.Did(fmt.Sprintf("Detrended fluctuation analysis of %s used windows of %s.", of, windows), peng1994)
		r.Figures = append(r.Figures, logPlot("Detrended fluctuation of "+s.traces.Names[i], line, figure.Points,
			figure.Axis{Label: "window", Unit: "samples"}, figure.Axis{Label: "fluctuation", Unit: "SD"}))
	}
	if i := slices.IndexFunc(own, func(d description) bool { return d.spectrum != nil }); i >= 0 {
		r.Did(fmt.Sprintf("The aperiodic exponent was fitted to each channel's Welch spectrum (Hann windows of %d samples) from %g to %g %s, leaving out peaks.",
			s.band.Segment, s.band.Low, s.band.High, s.time.frequency), welch1967)
		r.Figures = append(r.Figures, logPlot("Spectrum of "+s.traces.Names[i], own[i].spectrum, figure.Line,
			figure.Axis{Label: "frequency", Unit: s.time.frequency}, figure.Axis{Label: "relative power density"}))
	}
	if len(defined(own, 2)) > 0 {
		r.Did(fmt.Sprintf("Permutation entropy was taken over %d successive samples, and scaled to a maximum of 1.", s.call.Int("order")), bandt2002)
	}
}

func logPlot(title string, line *criticality.Line, style figure.Style, x, y figure.Axis) figure.Lines {
	x.Log, y.Log = true, true
	first, last := line.X[0], slices.Max(line.X)
	return figure.Lines{Title: title, X: x, Y: y, Series: []figure.Series{
		{Name: "measured", X: line.X, Y: line.Y, Style: style},
		{Name: fmt.Sprintf("slope %.2f", line.Slope), X: []float64{first, last}, Y: []float64{line.At(first), line.At(last)}, Style: figure.Dashed},
	}}
}
