package score

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bionic/internal/command"
	"bionic/internal/figure"
	"bionic/internal/result"
	"bionic/metrics/score"
)

// Ranking orders several targets. Its lists are in the order in which those were given.
type Ranking struct {
	// Places count from 1, and equal standings share one.
	Places    []int
	Standings []score.Estimate
	// Reasons say what holds each back, and why any part is missing.
	Reasons []string
	// Notes say how to read the ranking.
	Notes   []string
	Picture figure.Figure
}

// Rank orders results of [Command], each of one target. The call must have the
// [Options] that they were made with.
func Rank(call *command.Call, cards []*result.Result) (*Ranking, error) {
	references, err := chosenReferences(call)
	if err != nil {
		return nil, err
	}
	all := references.Bands()
	r := &Ranking{Picture: picture(cards, all)}
	var scores []score.Score
	for _, card := range cards {
		bound(card)
		scores, r.Reasons = append(scores, scoreOf(card)), append(r.Reasons, reasonOf(card, all))
	}
	r.Standings = score.Standings(scores)
	for _, own := range r.Standings {
		place := 1
		for _, other := range r.Standings {
			if other.Value > own.Value {
				place++
			}
		}
		r.Places = append(r.Places, place)
	}
	r.Notes = []string{"ranks go by standing, and are not told apart where its intervals overlap"}
	if slices.ContainsFunc(scores, func(s score.Score) bool { return coverage(s) != coverage(scores[0]) }) {
		r.Notes = append(r.Notes, "the targets have different parts: standing counts a missing part as 0, and bionic_degree leaves it out")
	}
	return r, nil
}

// ranked returns the result of scoring several targets, best first.
func ranked(call *command.Call, cards []*result.Result) (*result.Result, error) {
	ranking, err := Rank(call, cards)
	if err != nil {
		return nil, err
	}
	table := &result.Table{Columns: []string{"rank", "target", "standing", "low", "high", degreeName}}
	for _, part := range score.Parts {
		table.Columns = append(table.Columns, string(part))
	}
	reasons := &result.Table{Title: "Why", Columns: []string{"target", "reason"}}
	for i, card := range cards {
		standing := ranking.Standings[i]
		row := []any{ranking.Places[i], card.Target, standing.Value, standing.Low, standing.High}
		for _, name := range table.Columns[len(row):] {
			if m, _ := card.Measures.Get(name); m.Defined() {
				row = append(row, m.Value)
			} else {
				row = append(row, "missing")
			}
		}
		table.Append(row...)
		reasons.Append(card.Target, ranking.Reasons[i])
	}
	slices.SortStableFunc(table.Rows, func(a, b []any) int { return cmp.Compare(a[0].(int), b[0].(int)) })
	r := &result.Result{Parts: cards, Tables: []*result.Table{table, reasons}, Notes: ranking.Notes, Figures: []figure.Figure{ranking.Picture}}
	NoteBudgets(call, r)
	return r, nil
}

func reasonOf(card *result.Result, all bands) string {
	var sentences, names []string
	s := scoreOf(card)
	if len(s.Parts) > 0 {
		sentences = append(sentences, verdictOn(card, all))
	}
	for i, part := range score.Parts {
		why := s.Missing[part]
		if why == "" {
			continue
		}
		// Parts that are missing for one reason share a sentence.
		if names = append(names, string(part)); i+1 == len(score.Parts) || s.Missing[score.Parts[i+1]] != why {
			sentences = append(sentences, fmt.Sprintf("No %s: %s.", strings.Join(names, " or "), why))
			names = nil
		}
	}
	return strings.Join(sentences, " ")
}
