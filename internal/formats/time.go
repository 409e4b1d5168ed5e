package formats

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"bionic/internal/formats/table"
	"bionic/metrics"
)

// clockColumn is the name given to a column of dates or times of day, once they are seconds.
const clockColumn = "clock time (s)"

// timeUnit says whether a name is that of a time column and, if it gives a
// unit, how many of those make a second.
func timeUnit(name string) (perSecond float64, isTime bool) {
	for _, word := range table.Words(strings.NewReplacer("µ", "u", "μ", "u").Replace(name)) {
		switch word {
		case "t", "time", "times", "timestamp", "timestamps", "zeit", "temps", "tiempo":
			isTime = true
		case "s", "sec", "secs", "second", "seconds":
			perSecond = 1
		case "ms", "msec", "millis", "millisecond", "milliseconds":
			perSecond = 1e3
		case "us", "usec", "microseconds":
			perSecond = 1e6
		case "ns", "nanoseconds":
			perSecond = 1e9
		case "min", "minutes":
			perSecond = 1.0 / 60
		case "elapsed", "clock", "in", "stamp", "sample", "unix", "rel", "relative":
		default:
			return 0, false
		}
	}
	// Alone, "s" and "ms" could as well be channels.
	return perSecond, isTime || perSecond != 0 && len(name) > 3
}

// timeColumn returns the place of the name of a time column, or -1. A plain T
// counts only in front, because it is also a temperature.
func timeColumn(names []string) int {
	for i, name := range names {
		if _, isTime := timeUnit(name); isTime && (len(name) > 1 || name == "t" || i == 0) {
			return i
		}
	}
	return -1
}

func isIndexName(name string) bool {
	words := table.Words(name)
	return name == "#" || len(words) > 0 && name != "0" && !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains([]string{"index", "idx", "unnamed", "0", "sample", "step", "frame", "row", "epoch", "iteration", "n", "i", "id", "no", "number"}, word)
	})
}

// takeTime removes the series that count samples or tell the time, and sets the rate.
func (r *reader) takeTime(s *series, t *metrics.Traces) error {
	if len(s.values) > 1 && isIndex(s.names[0], s.values[0]) {
		r.note("The first column only counts the samples, and is not a channel.")
		s.remove(0)
	}
	if len(s.values) > 1 && (s.names[0] == "" || isIndexName(s.names[0])) && timeColumn(s.names) < 0 && isRamp(s.values[0]) {
		r.note("The first column rises in even steps, and was taken to be time.")
		s.names[0] = "time"
	}
	for at := timeColumn(s.names); at >= 0 && len(s.values) > 1; at = timeColumn(s.names) {
		if t.Rate == 0 {
			if err := r.setRate(t, s.names[at], s.values[at], s.where); err != nil {
				return err
			}
		} else if !slices.IsSorted(s.values[at]) {
			break
		}
		s.remove(at)
	}
	return nil
}

// isIndex reports whether a series counts in whole numbers. One that is named
// as an index may skip some, or start again if its name is more than a letter or two.
func isIndex(name string, values []float64) bool {
	if name != "" && !isIndexName(name) || slices.ContainsFunc(values, func(value float64) bool { return !isID(math.Abs(value)) }) {
		return false
	}
	return isRamp(values) || len(name) > 3 || name != "" && slices.IsSorted(values) && values[0] < values[len(values)-1]
}

// isRamp reports whether values rise in even steps, and for too long to be by chance.
func isRamp(values []float64) bool {
	_, uneven := spacing(values, 0.3)
	return len(values) >= 4 && uneven < 0
}

// spacing returns the mean step of times, and the place of the step that
// differs most from it if that is by more than tolerance steps, else -1. Times
// that drift two steps from a straight line are uneven too.
func spacing(times []float64, tolerance float64) (step float64, uneven int) {
	if at := slices.IndexFunc(times, isGap); at >= 0 {
		return math.NaN(), at
	}
	last := len(times) - 1
	step = (times[last] - times[0]) / float64(last)
	worst, drift, at := 0.0, 0.0, last
	for i := 1; i <= last; i++ {
		off := math.Abs(times[i] - times[i-1] - step)
		if off > worst {
			worst, at = off, i
		}
		drift = max(drift, math.Abs(times[i]-times[0]-float64(i)*step))
	}
	if step > 0 && worst <= tolerance*step && drift <= 2*step {
		return step, -1
	}
	return step, at
}

// setRate takes the rate from a series of times.
func (r *reader) setRate(t *metrics.Traces, name string, times []float64, where func(int) string) error {
	if len(times) < 2 {
		return nil
	}
	// A missing sample doubles a step; rounding the times changes it by less.
	step, uneven := spacing(times, 0.6)
	if uneven >= 0 && r.Rate > 0 {
		r.note("The times in %s are uneven and were ignored, because --rate is given.", table.Quote(name))
		return nil
	} else if uneven >= 0 && isGap(times[uneven]) {
		return fmt.Errorf("%s: the time in %s is missing; fill it, or give --rate to treat the samples as evenly spaced", where(uneven), table.Quote(name))
	} else if uneven >= 0 {
		return fmt.Errorf("%s: the times in %s go from %.10g to %.10g, but their mean step is %.6g; resample or cut the signal, or give --rate to treat the samples as evenly spaced",
			where(uneven), table.Quote(name), times[uneven-1], times[uneven], step)
	}
	perSecond, _ := timeUnit(name)
	assumed := ""
	if perSecond == 0 {
		perSecond, assumed = 1, ", taken to be in seconds (--rate overrules it)"
		if times[0] > 1e11 && step >= 0.01 {
			perSecond, assumed = 1e3, ", taken to be milliseconds since 1970 (--rate overrules it)"
		}
	}
	rate := simplestRate(times, step, perSecond)
	if isGap(rate) || rate <= 0 {
		return fmt.Errorf("the times in %s are %g apart, which gives no rate", table.Quote(name), step)
	}
	t.Clock, t.Rate = metrics.Seconds, rate
	r.note("The rate is from %s%s, which is not a channel.", table.Quote(name), assumed)
	return nil
}

// simplestRate returns the rate with the fewest digits that fits the times as
// well as their own rounding allows: 256 and not 255.9987.
func simplestRate(times []float64, step, perSecond float64) float64 {
	span := times[len(times)-1] - times[0]
	slack := 1e-13 * span
	for i := 1; i < len(times); i++ {
		slack = max(slack, math.Abs(times[i]-times[i-1]-step))
	}
	rate := perSecond / step
	for digits := 1; digits < 16; digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'e', digits-1, 64), 64)
		if math.Abs(rounded/rate-1)*span <= slack {
			return rounded
		}
	}
	return rate
}

// clockTime returns the seconds of a date and time or of a time of day, or NaN.
func clockTime(cell string) (seconds float64, ok bool) {
	if strings.Contains(cell, ":") {
		cell = strings.Replace(strings.TrimPrefix(strings.Trim(cell, "'[]"), "0 days "), "T", " ", 1)
		for _, layout := range []string{time.DateTime, time.DateTime + "Z07:00", time.DateTime + "Z0700", "2006/01/02 15:04:05", time.TimeOnly, "4:05"} {
			if t, err := time.Parse(layout, cell); err == nil {
				if t.Year() == 0 {
					t = t.AddDate(1970, 0, 0)
				}
				return float64(t.Unix()) + float64(t.Nanosecond())/1e9, true
			}
		}
	}
	return math.NaN(), false
}
