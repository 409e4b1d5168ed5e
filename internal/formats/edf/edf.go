// Package edf reads EDF, EDF+ and BDF recordings (Kemp et al. 1992; Kemp and
// Olivan 2003). A file is a header and a run of records, each of which holds a
// stretch of every signal in turn.
package edf

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"bionic/internal/formats/array"
	"bionic/internal/numerics"
	"bionic/internal/parallel"
	"bionic/internal/refuse"
	"bionic/metrics"
)

// Recording is the signals of a file, in its physical units, and how they were read.
type Recording struct {
	Format string
	Traces *metrics.Traces
	Notes  []string
	// FirstLeftOut is the place, from 1, of the first signal left out for its rate, or 0.
	FirstLeftOut int
}

func (r *Recording) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Read reads every signal but the annotations. Where rates differ, it reads
// those that share the rate of the signals that wanted picks out.
func Read(ctx context.Context, src *io.SectionReader, wanted func(label string) bool) (*Recording, error) {
	h, err := readHeader(src)
	if err != nil {
		return nil, err
	}
	r := &Recording{Format: h.format}
	if err := r.countRecords(h, src.Size()); err != nil {
		return nil, err
	}
	signals, err := r.choose(h, wanted)
	if err != nil {
		return nil, err
	}
	rate := float64(signals[0].samples) / h.seconds
	if rate <= 0 || math.IsInf(rate, 0) {
		return nil, fmt.Errorf("the header gives %v seconds as the length of a record; the file is damaged", h.seconds)
	}
	if err := checkContinuity(ctx, src, h, rate); err != nil {
		return nil, err
	}
	r.Traces = &metrics.Traces{Clock: metrics.Seconds, Rate: rate, Unit: signals[0].unit}
	var otherUnits []string
	for i, s := range signals {
		r.Traces.Names = append(r.Traces.Names, cmp.Or(s.label, "ch"+strconv.Itoa(i+1)))
		if !isStatus(s) && s.unit != r.Traces.Unit {
			otherUnits = append(otherUnits, s.label+" in "+cmp.Or(s.unit, "no unit"))
		}
	}
	if otherUnits != nil {
		r.note("Each channel keeps its own unit; those that differ from the first are %s.", strings.Join(otherUnits, ", "))
	}
	if r.Traces.Channels, err = readSignals(ctx, src, h, signals); err != nil {
		return nil, err
	}
	// Flat, it keeps its place among the channels and enters no measure.
	if i := slices.IndexFunc(signals, isStatus); i >= 0 && !wanted(signals[i].label) {
		clear(r.Traces.Channels[i])
		r.note("The channel Status holds event codes and no signal, so it was read as flat; naming it in --record reads the codes.")
	}
	return r, nil
}

func (r *Recording) countRecords(h *header, size int64) error {
	held := (size - h.size()) / h.recordSize
	switch {
	case held == 0:
		return fmt.Errorf("the header claims records of %d bytes, and the file does not hold one", h.recordSize)
	case h.records > held:
		return fmt.Errorf("the header claims %d records, and the file holds %d; it is cut short, so copy it again", h.records, held)
	case h.records <= 0:
		h.records = held
		r.note("The header does not give the number of records; the count (%d) came from the file size.", held)
	case h.records < held:
		r.note("The header counts %d records, and %d more that follow them were left out.", h.records, held-h.records)
	}
	return nil
}

// choose returns the signals to read, which share one rate.
func (r *Recording) choose(h *header, wanted func(string) bool) ([]signal, error) {
	signals := slices.DeleteFunc(slices.Clone(h.signals), signal.isAnnotation)
	if len(signals) == 0 {
		return nil, errors.New("the file holds only annotations; give the recording that they belong to")
	}
	if len(signals) < len(h.signals) {
		r.note("Annotations are not a channel, and were left out.")
	}
	asked := slices.DeleteFunc(slices.Clone(signals), func(s signal) bool { return !wanted(s.label) })
	if len(asked) == 0 {
		asked = signals
	}
	otherRate := func(s signal) bool { return s.samples != asked[0].samples }
	if slices.ContainsFunc(asked, otherRate) {
		return nil, fmt.Errorf("the signals have different rates: %s; choose channels of one rate with --record NAME,NAME", rates(h, asked))
	}
	if r.FirstLeftOut = 1 + slices.IndexFunc(signals, otherRate); r.FirstLeftOut > 0 {
		others := slices.DeleteFunc(slices.Clone(signals), func(s signal) bool { return !otherRate(s) })
		r.note("Signals at other rates were left out: %s.", rates(h, others))
	}
	return slices.DeleteFunc(signals, otherRate), nil
}

// rates lists signals by rate: "100 Hz (Fpz, Oz), 1 Hz (Temp)".
func rates(h *header, signals []signal) string {
	labels := map[int][]string{}
	for _, s := range signals {
		labels[s.samples] = append(labels[s.samples], s.label)
	}
	var parts []string
	for _, samples := range slices.Backward(slices.Sorted(maps.Keys(labels))) {
		parts = append(parts, fmt.Sprintf("%g Hz (%s)", float64(samples)/h.seconds, strings.Join(labels[samples], ", ")))
	}
	return strings.Join(parts, ", ")
}

func isStatus(s signal) bool { return strings.EqualFold(s.label, "Status") }

// checkContinuity refuses an EDF+D file with a real pause; many have none. A
// record's first annotation gives its time, as "+12.5\x14\x14".
func checkContinuity(ctx context.Context, src *io.SectionReader, h *header, rate float64) error {
	at := slices.IndexFunc(h.signals, signal.isAnnotation)
	if !h.discontinuous || at < 0 {
		return nil
	}
	text := make([]byte, min(32, h.signals[at].samples*h.width))
	var previous float64
	for record := int64(0); record < h.records && ctx.Err() == nil; record++ {
		if _, err := src.ReadAt(text, h.size()+record*h.recordSize+h.signals[at].start); err != nil {
			return err
		}
		stamp, _, _ := bytes.Cut(text, []byte{0x14})
		onset, err := strconv.ParseFloat(string(stamp), 64)
		if err != nil {
			return fmt.Errorf("record %d of this discontinuous recording does not give its time; the file is damaged", record+1)
		}
		if record > 0 && math.Abs(onset-previous-h.seconds) > 0.5/rate {
			return fmt.Errorf("the recording has a gap: it stops at %g s and goes on at %g s; split it into continuous files, as EDFbrowser's EDF+D converter does", previous+h.seconds, onset)
		}
		previous = onset
	}
	return nil
}

func readSignals(ctx context.Context, src *io.SectionReader, h *header, signals []signal) ([][]float64, error) {
	each, records := signals[0].samples, int(h.records)
	if err := refuse.IfTooLarge("the recording", 8*float64(len(signals))*float64(each)*float64(records)); err != nil {
		return nil, err
	}
	channels := array.Divide(numerics.Allocate[float64](len(signals)*each*records), len(signals))
	stored := array.Type{Kind: array.Signed, Size: h.width}
	batch := int(max(1, 1<<18/h.recordSize))
	buffer := func() []byte { return make([]byte, int64(batch)*h.recordSize) }
	return channels, parallel.Each(ctx, (records+batch-1)/batch, buffer, func(raw []byte, i int) error {
		first, n := i*batch, min(batch, records-i*batch)
		if _, err := src.ReadAt(raw[:int64(n)*h.recordSize], h.size()+int64(first)*h.recordSize); err != nil {
			return err
		}
		for record := range n {
			for c, s := range signals {
				values := channels[c][(first+record)*each:][:each]
				stored.Decode(values, raw[int64(record)*h.recordSize+s.start:])
				for j, digital := range values {
					values[j] = float64(s.gain*digital) + s.offset
				}
			}
		}
		return nil
	})
}
