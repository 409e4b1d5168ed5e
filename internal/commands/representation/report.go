package representation

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/internal/result"
	"bionic/metrics"
	"bionic/metrics/representation"
)

func (o Options) describe(ctx context.Context, r *result.Result, a *representation.Analysis) error {
	r.Verdict, r.Reason = string(a.Verdict), result.Sentence(a.Reason)
	r.Set("layer", a.Best.Name)
	r.Set("similarity", o.Similarity)
	r.Set("twins", len(a.Twins))
	of := func(q *result.Quantity, v representation.Value) result.Measure {
		return q.Estimate(v.Estimate, v.Undefined)
	}
	rsaOf := func(s *representation.Score, lacking metrics.Undefined) representation.Value {
		if s == nil {
			return representation.Value{Undefined: lacking}
		}
		return s.RSA
	}
	var unclear error
	if !(a.CeilingLow.Low > 0) {
		unclear = cmp.Or(a.CeilingLow.Undefined, error(metrics.Undefined("the lower ceiling is not shown to be above 0")))
	}
	r.Add(
		of(RSA, a.Best.RSA),
		of(PixelRSA, rsaOf(a.Pixels, "there are no stimuli; --stimuli gives them")),
		of(TwinRSA, rsaOf(best(slices.Concat(a.Twins...)), "the target has no untrained twins")),
		of(CeilingLow, a.CeilingLow), of(CeilingHigh, a.CeilingHigh), CeilingShare.Of(a.Best.RSA.Value/a.CeilingLow.Value, unclear),
		of(CKA, a.Best.CKA), of(Predictivity, a.Best.Predictivity), of(PredictivityCeiling, a.PredictivityCeiling),
	)
	for _, s := range a.Layers {
		if s.NoRDM != nil {
			r.Notef("Left out of RSA: %v.", s.NoRDM)
		}
	}
	r.Notef("Noise raises the participation ratio and lowers the slope. Compare either only between equal numbers of stimuli.")
	geometry, err := geometryTable(ctx, a)
	r.Tables, r.Figures = []*result.Table{layerTable(a), geometry}, o.figures(a)
	o.methods(r, a)
	return err
}

// best returns the score of highest RSA, or nil.
func best(scores []*representation.Score) (top *representation.Score) {
	for _, s := range scores {
		if s.RDM != nil && (top == nil || s.RSA.Value > top.RSA.Value) {
			top = s
		}
	}
	return top
}

// twinsAt returns the twins' scores in a layer's place.
func twinsAt(a *representation.Analysis, layer int) (scores []*representation.Score) {
	for _, twin := range a.Twins {
		if layer < len(twin) {
			scores = append(scores, twin[layer])
		}
	}
	return scores
}

func cell(x float64, undefined error) any {
	if undefined != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return x
}

// withoutEmptyColumns leaves out what the brain's data do not allow.
func withoutEmptyColumns(t *result.Table) *result.Table {
	for column := range slices.Backward(t.Columns) {
		if !slices.ContainsFunc(t.Rows, func(row []any) bool { return row[column] != nil }) {
			t.Columns = slices.Delete(t.Columns, column, column+1)
			for i := range t.Rows {
				t.Rows[i] = slices.Delete(t.Rows[i], column, column+1)
			}
		}
	}
	return t
}

func layerTable(a *representation.Analysis) *result.Table {
	t := &result.Table{
		Title:   "Each layer against the brain, beside its best untrained twin",
		Columns: []string{"layer", "rsa", "low", "high", "rsa_untrained", "z", "cka", "cka_untrained", "predictivity", "predictivity_untrained"},
	}
	value := func(v representation.Value) any { return cell(v.Value, v.Undefined) }
	add := func(s *representation.Score, twins []*representation.Score, z any) {
		highest := func(of func(*representation.Score) representation.Value) (top any) {
			for _, twin := range twins {
				if x, defined := value(of(twin)).(float64); defined && (top == nil || x > top.(float64)) {
					top = x
				}
			}
			return top
		}
		t.Append(s.Name, value(s.RSA), cell(s.RSA.Low, nil), cell(s.RSA.High, nil),
			highest(func(s *representation.Score) representation.Value { return s.RSA }), z,
			value(s.CKA), highest(func(s *representation.Score) representation.Value { return s.CKA }),
			value(s.Predictivity), highest(func(s *representation.Score) representation.Value { return s.Predictivity }))
	}
	for i, s := range a.Layers {
		var z any
		if a.Margins != nil {
			z = cell(a.Margins[i], nil)
		}
		add(s, twinsAt(a, i), z)
	}
	if a.Pixels != nil {
		add(a.Pixels, nil, nil)
	}
	return withoutEmptyColumns(t)
}

func geometryTable(ctx context.Context, a *representation.Analysis) (*result.Table, error) {
	var layers []*representation.Layer
	for _, s := range a.Layers {
		layers = append(layers, s.Layer)
	}
	if a.Brain.Units > 0 {
		layers = append(layers, a.Brain)
	}
	t := &result.Table{Title: "Geometry", Columns: []string{"layer", "units", "participation_ratio", "slope", "sparseness"}, Rows: make([][]any, len(layers))}
	task := progress.Start(ctx, "geometry", 100*len(layers))
	defer task.End()
	return t, parallel.For(ctx, len(layers), func(i int) error {
		ctx, done := task.Part(ctx, 100)
		defer done()
		l := layers[i]
		t.Rows[i] = []any{l.Name, l.Units, cell(l.ParticipationRatio()), cell(l.Slope(ctx)), cell(l.Sparseness())}
		return ctx.Err()
	})
}

func (o Options) methods(r *result.Result, a *representation.Analysis) {
	r.Did(fmt.Sprintf("Each layer's correlation distances between %d stimuli were compared with the brain's by %s.", a.Brain.RDM.Stimuli(), o.Similarity), kriegeskorteRSA)
	if a.CeilingLow.Undefined == nil {
		r.Did(fmt.Sprintf("Scores are means over %d subjects, who also gave the noise ceilings.", a.Subjects), nili)
	}
	if a.Margins != nil {
		r.Did(fmt.Sprintf("A layer counted as above controls if its rho-a exceeded zero, raw pixels and every layer of %d untrained twins by %.2f standard errors, "+
			"from %d bootstrap draws of the stimuli.", len(a.Twins), a.Threshold, a.Draws))
	}
	if a.Best.CKA.Undefined == nil {
		r.Did("CKA was linear and debiased.", kornblith)
		r.Did("Predictivity was by five-fold ridge regression, with the penalty chosen by leave-one-out error within each fold.")
	}
}

// ranked sets several targets side by side, the nearest to the brain first.
func ranked(results []*result.Result) *result.Result {
	t := &result.Table{Columns: []string{"target", "verdict", "layer"}}
	shown := []*result.Quantity{RSA, TwinRSA, PixelRSA, CeilingLow, CKA, Predictivity}
	for _, q := range shown {
		t.Columns = append(t.Columns, q.Name)
	}
	order := slices.SortedStableFunc(slices.Values(results), func(a, b *result.Result) int { return cmp.Compare(RSA.From(b).Value, RSA.From(a).Value) })
	above := 0
	for _, part := range order {
		row := []any{part.Target, part.Verdict, part.Settings["layer"]}
		for _, q := range shown {
			if row = append(row, nil); q.From(part).Defined() {
				row[len(row)-1] = q.From(part).Value
			}
		}
		if t.Append(row...); part.Verdict == string(representation.AboveControls) {
			above++
		}
	}
	return &result.Result{
		Reason: fmt.Sprintf("Of %d targets, %d beat their controls. The nearest to the brain is %s.", len(results), above, order[0].Target),
		Tables: []*result.Table{withoutEmptyColumns(t)}, Parts: results, Figures: rankFigure(order),
	}
}

// align gives the CKA of each of one model's layers with each of another's.
func align(ctx context.Context, r *result.Result, names [2]string, rows, columns []*representation.Layer) error {
	matrix, err := representation.CKAMatrix(ctx, rows, columns)
	if err != nil {
		return err
	}
	t := &result.Table{Title: fmt.Sprintf("Debiased CKA of %s (rows) with %s", names[0], names[1]), Columns: append([]string{"layer"}, layerNames(columns)...)}
	top := math.Inf(-1)
	for i, values := range matrix {
		row := []any{rows[i].Name}
		for j, x := range values {
			if row = append(row, cell(x, nil)); x > top {
				top, r.Reason = x, fmt.Sprintf("The most alike are %s of %s and %s of %s, with a debiased CKA of %.2f.", rows[i].Name, names[0], columns[j].Name, names[1], x)
			}
		}
		t.Append(row...)
	}
	if r.Reason == "" {
		_, why := representation.CKA(rows[0], columns[0])
		return refuse.Input("no two layers can be compared: %v", why)
	}
	r.Add(CKA.Is(top))
	r.Tables, r.Figures = []*result.Table{t}, alignmentFigure(names, rows, columns, matrix)
	r.Did("Layers were compared by debiased linear centred kernel alignment.", kornblith)
	return nil
}
