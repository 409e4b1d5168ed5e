package score

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bionic/internal/command"
	"bionic/internal/figure"
	"bionic/internal/result"
	"bionic/metrics/score"
)

// Unranked stands in a table for place 0.
const Unranked = "not ranked"

// Ranking orders several targets. Its lists are in the order in which those were given.
type Ranking struct {
	// Places count from 1, and equal standings share one. A target that is not
	// ranked has place 0, and no standing.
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
	r := &Ranking{Picture: picture(cards, all), Places: make([]int, len(cards)), Standings: make([]score.Estimate, len(cards))}
	for _, card := range cards {
		r.Reasons, r.Notes = append(r.Reasons, reasonOf(card, all)), append(r.Notes, ownEntry(card, references)...)
	}
	entered, scores := contenders(cards)
	standings := score.Standings(scores)
	for k, i := range entered {
		r.Places[i], r.Standings[i] = 1, standings[k]
		for _, other := range standings {
			if other.Value > standings[k].Value {
				r.Places[i]++
			}
		}
	}
	if len(entered) > 1 {
		r.Notes = append(r.Notes, "Ranks go by standing, and are not told apart where its intervals overlap.")
	}
	if slices.ContainsFunc(scores, func(s score.Score) bool { return coverage(s) != coverage(scores[0]) }) {
		r.Notes = append(r.Notes, "The targets have different parts: standing counts a missing part as 0, and bionic_degree leaves it out.")
	}
	if len(entered) < len(cards) {
		r.Notes = append(r.Notes, "Data that show only some parts of their system are not ranked against other parts. Compare them part by part.")
	}
	return r, nil
}

// contenders returns the places and scores of the cards that can be ranked.
// A part that a model lacks counts against it.
// A part that a file lacks was merely not recorded: as 0 it would put a worm
// below a model, and left out it would flatter a model saved without its traces.
func contenders(cards []*result.Result) (entered []int, scores []score.Score) {
	covered := map[score.Part]score.Estimate{}
	for _, card := range cards {
		maps.Copy(covered, scoreOf(card).Parts)
	}
	for i, card := range cards {
		isModel := slices.ContainsFunc(card.Provenance.Inputs, func(input result.Input) bool { return input.Kind == "plugin" })
		if s := scoreOf(card); isModel || len(s.Parts) == len(covered) {
			entered, scores = append(entered, i), append(scores, s)
		}
	}
	return entered, scores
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
		if ranking.Places[i] == 0 {
			row = []any{Unranked, card.Target, nil, nil, nil}
		}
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
	place := func(row []any) int {
		own, _ := row[0].(int)
		return cmp.Or(own, len(cards)+1)
	}
	slices.SortStableFunc(table.Rows, func(a, b []any) int { return place(a) - place(b) })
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
