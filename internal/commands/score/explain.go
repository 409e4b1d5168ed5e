package score

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"bionic/internal/figure"
	"bionic/internal/result"
	"bionic/metrics/score"
)

// bands holds the biological range of each index, by name.
type bands = map[string]score.Band

// placed is a card's value of one index, beside its band.
type placed struct {
	score.Index
	band            score.Band
	value, nearness float64
}

// place returns the indices that count towards a card's degree.
func place(card *result.Result, all bands) (indices []placed) {
	parts := scoreOf(card).Parts
	for _, x := range score.Indices {
		if _, scored := parts[x.Part]; scored {
			m, _ := card.Measures.Get(x.Name)
			indices = append(indices, placed{x, all[x.Name], m.Value, x.Nearness(m.Value, all[x.Name])})
		}
	}
	return indices
}

// explain adds to a card what follows from its measures: a sentence, a table and a picture.
func explain(card *result.Result, all bands) {
	covers := coverage(scoreOf(card))
	if covers == "" {
		card.Reason = "No part of the degree could be measured."
		return
	}
	card.Set("covers", covers)
	card.Reason = fmt.Sprintf("The degree covers %s. %s", covers, verdictOn(card, all))
	table := &result.Table{Columns: []string{"part", "index", "value", "brains from", "to", "nearness"}}
	for _, x := range place(card, all) {
		table.Append(string(x.Part), x.Name, x.value, x.band.Low, x.band.High, x.nearness)
	}
	card.Tables = slices.Insert(card.Tables, 0, table)
	card.Figures = []figure.Figure{picture([]*result.Result{card}, all)}
}

// coverage names a score's parts, or is empty if it has none.
func coverage(s score.Score) string {
	var names []string
	for _, part := range score.Parts {
		if _, scored := s.Parts[part]; scored {
			names = append(names, string(part))
		}
	}
	last := len(names) - 1
	switch {
	case last < 0:
		return ""
	case last == 0:
		return names[0] + " only"
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// verdictOn names the farthest index of a card's weakest part. The card must have a part.
func verdictOn(card *result.Result, all bands) string {
	parts := scoreOf(card).Parts
	worst := slices.MinFunc(place(card, all), func(a, b placed) int {
		// Of two that are about as far, the first is named: it is the plainer, and often the cause of the other.
		return cmp.Or(
			cmp.Compare(parts[a.Part].Value, parts[b.Part].Value),
			cmp.Compare(math.Round(50*a.nearness), math.Round(50*b.nearness)),
		)
	})
	if worst.nearness > 0.99 {
		return "Every index lies in or beside the biological range."
	}
	fault, side := worst.Under, "below"
	if worst.value > worst.band.High {
		fault, side = worst.Over, "above"
	}
	return fmt.Sprintf("It is held back most by %s: %s is %s the biological range of %.2f to %.2f.",
		fault, worst.Name, side, worst.band.Low, worst.band.High)
}

// picture shows the cards against the band of each index that any of them has.
func picture(cards []*result.Result, all bands) figure.Bands {
	picture := figure.Bands{Title: "Each index against its biological range"}
	for _, card := range cards {
		picture.Models = append(picture.Models, card.Target)
	}
	for _, x := range score.Indices {
		band, shown := all[x.Name]
		label := string(x.Part) + ": " + strings.ReplaceAll(x.Name, "_", " ")
		row := figure.Index{Axis: figure.Axis{Label: label, Unit: x.Unit}, Low: band.Low, High: band.High}
		measured := false
		for _, card := range cards {
			value := figure.Estimate{Value: math.NaN()}
			if m, has := card.Measures.Get(x.Name); has {
				value, measured = figure.Estimate(estimateOf(m)), true
			}
			row.Values = append(row.Values, value)
		}
		if shown && measured {
			picture.Indices = append(picture.Indices, row)
		}
	}
	return picture
}
