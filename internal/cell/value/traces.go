package value

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"bionic/internal/cell/eval"
	"bionic/internal/refuse"
	"bionic/internal/target"
	"bionic/metrics"
)

// Traces is a set of signals. Indexed by a name or a place, it gives one as a list.
type Traces struct {
	object
	origin
	traces *metrics.Traces
}

func newTraces(traces *metrics.Traces, from origin) *Traces {
	t := &Traces{origin: from, traces: traces}
	t.object = object{
		kind:    "traces",
		summary: t.describe,
		fields: fields{
			"name": constant(t.name), "notes": constant(t.notes()),
			"names":    func() starlark.Value { return fromGo(traces.Names) },
			"channels": func() starlark.Value { return fromGo(len(traces.Channels)) },
			"samples":  func() starlark.Value { return fromGo(traces.Samples()) },
			"rate":     constant(orNone(traces.Rate)), "clock": constant(string(traces.Clock)), "unit": constant(traces.Unit),
		},
		methods: []*eval.Func{
			{Signature: "pick(*channels)", Doc: `Some channels: layers ("hidden1"), parts of them ("hidden1:1-8") or names.`, Run: t.pick},
			{Signature: "cut(start=0, stop=None)", Doc: "The samples from start up to but not including stop, counted from 0 as in a slice.", Run: t.cut},
			{Signature: "between(start=0, stop=None)", Doc: "The samples from start up to but not including stop, in seconds.", Run: t.between},
			method(t, "plot("+plotParams, plotDoc, plot),
			method(t, "save(path)", saveDoc, save),
		},
	}
	return t
}

func (t *Traces) describe() string {
	clock := "over " + string(t.traces.Clock)
	if t.traces.Rate > 0 {
		clock = fmt.Sprintf("at %g Hz", t.traces.Rate)
	}
	return fmt.Sprintf("%s: %d channels, %d samples %s", t.name, len(t.traces.Channels), t.traces.Samples(), clock)
}

func (t *Traces) text() string {
	return strings.Join(append([]string{t.String()}, t.notes()...), "\n")
}

// Get implements [starlark.Mapping].
func (t *Traces) Get(key starlark.Value) (starlark.Value, bool, error) {
	i, err := place("channel", key, t.traces.Names)
	if err != nil {
		return nil, false, err
	}
	return fromGo(t.traces.Channels[i]), true, nil
}

// place finds a name among names, or checks an index as a list would.
func place(kind string, key starlark.Value, names []string) (int, error) {
	if name, ok := key.(starlark.String); ok {
		if i := slices.Index(names, string(name)); i >= 0 {
			return i, nil
		}
		return 0, refuse.Unknown(kind, string(name), names)
	}
	return index(kind, key, len(names))
}

func index(kind string, key starlark.Value, n int) (int, error) {
	i, err := starlark.AsInt32(key)
	if err != nil || i < -n || i >= n {
		return 0, refuse.Input("there is no %s %.40s; there are %d, counted from 0", kind, eval.Brief(key), n)
	}
	return (i + n) % n, nil
}

func (t *Traces) pick(c *eval.Call) (starlark.Value, error) {
	chosen, err := selectors(c)
	if err != nil {
		return nil, err
	}
	picked, err := target.Pick(t.traces, chosen)
	if err != nil {
		return nil, err
	}
	return newTraces(picked, t.then("%.60s", strings.Join(chosen, ","))), nil
}

func (t *Traces) cut(c *eval.Call) (starlark.Value, error) {
	n := t.traces.Samples()
	start, stop := 0, n
	if err := c.Unpack("start??", &start, "stop??", &stop); err != nil {
		return nil, err
	}
	fromEnd := func(i int) int {
		if i < 0 {
			return i + n
		}
		return i
	}
	return t.span(fromEnd(start), fromEnd(stop))
}

func (t *Traces) between(c *eval.Call) (starlark.Value, error) {
	if t.traces.Rate == 0 {
		return nil, refuse.Input("these traces count %s, not seconds; cut(start, stop) takes samples", t.traces.Clock)
	}
	length := float64(t.traces.Samples()) / t.traces.Rate
	start, stop := eval.Number(0), eval.Number(length)
	if err := c.Unpack("start??", &start, "stop??", &stop); err != nil {
		return nil, err
	}
	if !(0 <= start && start < stop && float64(start) < length) {
		return nil, refuse.Input("there are no samples from %g s to %g s; the traces last %g s", start, stop, length)
	}
	// The margin keeps a time such as 0.07 s at 100 Hz on its own sample.
	sample := func(seconds eval.Number) int {
		return int(math.Ceil(min(float64(seconds), length)*t.traces.Rate - 1e-6))
	}
	return t.span(sample(start), sample(stop))
}

func (t *Traces) span(start, stop int) (starlark.Value, error) {
	n := t.traces.Samples()
	if start, stop = max(start, 0), min(stop, n); start >= stop {
		return nil, refuse.Input("there are no samples from %d to %d; the traces have %d", start, stop, n)
	}
	part, err := target.Cut(t.traces, start, stop)
	if err != nil {
		return nil, err
	}
	return newTraces(part, t.then("samples %d-%d", start+1, stop)), nil
}
