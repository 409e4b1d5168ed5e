package command

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"bionic/internal/parallel"
	"bionic/internal/progress"
	"bionic/internal/refuse"
	"bionic/internal/result"
)

// overSeeds runs the call once for each of count seeds, from --seed up, and
// gives the means.
func (c *Call) overSeeds(ctx context.Context, count int) (*result.Result, error) {
	for _, option := range c.Command.Options {
		if option.Output && c.Has(option.Name) && !slices.ContainsFunc(Outputs, func(o Option) bool { return o.Name == option.Name }) {
			return nil, refuse.Input("--%s writes the outcome of one seed, so it does not go with --seeds", option.Name)
		}
	}
	task := progress.Start(ctx, "seeds", count)
	defer task.End()
	results := make([]*result.Result, count)
	err := parallel.For(ctx, count, func(i int) (err error) {
		defer task.Add(1)
		given := maps.Clone(c.given)
		delete(given, Seeds.Name)
		given[Seed.Name] = []string{strconv.FormatUint(c.Seed()+uint64(i), 10)}
		if results[i], err = c.Command.Execute(progress.Hide(ctx), c.Loader, c.Args, given); err != nil {
			return err
		}
		if c.include(results[i]); i > 0 {
			results[i] = numbersOnly(results[i])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r := average(results)
	r.Set("seeds", count)
	r.Notef("Values are means over seeds %d to %d, with 95%% t intervals; figures, settings and other tables are of the first seed.",
		c.Seed(), c.Seed()+uint64(count-1))
	r.Did(fmt.Sprintf("Values are means over %d seeds, with 95%% intervals from Student's t.", count))
	return r, nil
}

// numbersOnly lets go of a result's graph, traces and figures.
func numbersOnly(r *result.Result) *result.Result {
	kept := &result.Result{Command: r.Command, Target: r.Target, Verdict: r.Verdict, Measures: r.Measures}
	for _, part := range r.Parts {
		kept.Parts = append(kept.Parts, numbersOnly(part))
	}
	return kept
}

// average returns the first result with the mean measures and commonest verdict of all.
func average(results []*result.Result) *result.Result {
	mean := *results[0]
	mean.Measures, mean.Parts = nil, nil
	measures, defined := Gather(results)
	for _, m := range measures {
		values := defined[m.Name]
		if 0 < len(values) && len(values) < len(results) {
			mean.Notef("The measure %s is defined in %d of %d seeds, and is their mean.", m.Name, len(values), len(results))
		}
		mean.Add(Mean(m, values))
	}
	if mean.Verdict != "" {
		mean.Verdict, mean.Reason = commonest(results)
	}
	for i := range results[0].Parts {
		var parts []*result.Result
		for _, r := range results {
			if i < len(r.Parts) {
				parts = append(parts, r.Parts[i])
			}
		}
		mean.Parts = append(mean.Parts, average(parts))
	}
	return &mean
}

// Gather returns the first of each measure that any result has, and by name the
// values that are defined. It skips results that are nil.
func Gather(results []*result.Result) (measures result.Measures, defined map[string][]float64) {
	defined = map[string][]float64{}
	for _, r := range results {
		if r == nil {
			continue
		}
		for _, m := range r.Measures {
			if _, known := defined[m.Name]; !known {
				measures, defined[m.Name] = append(measures, m), nil
			}
			if m.Defined() {
				defined[m.Name] = append(defined[m.Name], m.Value)
			}
		}
	}
	return measures, defined
}

// Mean returns a measure like m whose value is the mean of values, with its
// 95% t interval where they differ, cut to what the measure can be. With no
// values it returns m.
func Mean(m result.Measure, values []float64) result.Measure {
	if len(values) == 0 {
		return m
	}
	mean := result.Measure{Name: m.Name, Unit: m.Unit, Key: m.Key, Value: values[0]}
	if slices.Min(values) == slices.Max(values) {
		return mean
	}
	n := float64(len(values))
	value, sd := stat.MeanStdDev(values, nil)
	half := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * sd / math.Sqrt(n)
	mean.Value = value
	least, most := mean.Bounds()
	return mean.Within(max(value-half, least), min(value+half, most))
}

func commonest(results []*result.Result) (verdict, reason string) {
	counts := map[string]int{}
	for _, r := range results {
		counts[r.Verdict]++
	}
	verdicts := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(verdicts, func(a, b string) int { return counts[b] - counts[a] })
	tally := make([]string, len(verdicts))
	for i, verdict := range verdicts {
		tally[i] = fmt.Sprintf("%s in %d", verdict, counts[verdict])
	}
	verdict = verdicts[0]
	if len(verdicts) > 1 && counts[verdicts[1]] == counts[verdict] {
		verdict = "undetermined"
	}
	return verdict, fmt.Sprintf("Of %d seeds: %s.", len(results), strings.Join(tally, "; "))
}
