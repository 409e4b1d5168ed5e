package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Number parses a cell. A missing value, such as "" or "NA", is NaN.
func (d Dialect) Number(cell []byte) (float64, error) {
	if value, end := decimal(cell, 0, d.point); end > 0 && end == len(cell) {
		return value, nil
	}
	text := string(cell)
	if IsMissing(text) {
		return math.NaN(), nil
	}
	if value, ok := d.spelled(text); ok {
		return value, nil
	}
	return 0, fmt.Errorf("%s is not a number", Quote(text))
}

// IsNumber reports whether a cell is a number, with either decimal mark.
func (d Dialect) IsNumber(cell string) bool { return d.vote(cell) > 0 }

// vote is 1 for a number, 0 for a missing value and -1 for other text.
func (Dialect) vote(cell string) int {
	if isPlainNumber([]byte(cell)) {
		return 1
	}
	if IsMissing(cell) {
		return 0
	}
	for _, point := range []byte(".,") {
		if _, ok := (Dialect{point: point, sure: true}).spelled(cell); ok {
			return 1
		}
	}
	return -1
}

// IsMissing reports whether a cell stands for no value.
func IsMissing(cell string) bool {
	return slices.Contains([]string{"", "na", "nan", "-nan", "n/a", "null", "none", "-", "–", "—", ".", "?"}, strings.ToLower(cell)) ||
		isSpreadsheetError([]byte(cell))
}

// spelled parses the rarer spellings: a Unicode minus, Fortran's 1D5, groups of
// thousands, true and false, infinities and very long numbers.
func (d Dialect) spelled(cell string) (float64, bool) {
	text := strings.ToLower(strings.TrimSpace(cell))
	switch text {
	case "true":
		return 1, true
	case "false":
		return 0, true
	}
	text = strings.Replace(strings.Replace(text, "−", "-", 2), "d", "e", 1)
	point, group := string(d.point), string('.'+','-d.point)
	if !d.sure && strings.Contains(text, group) && !isGrouped(text, group) {
		point, group = group, point // the sample had only whole numbers
	}
	whole, _, _ := strings.Cut(text, point)
	for _, mark := range []string{group, " ", "\u00a0", "\u202f", "'"} {
		if isGrouped(whole, mark) && (d.sure || mark != group) {
			text = strings.ReplaceAll(whole, mark, "") + text[len(whole):]
		}
	}
	if strings.ContainsAny(text, group+"x_") {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(text, point, ".", 1), 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// isGrouped reports whether text is a whole number with mark between its thousands.
func isGrouped(text, mark string) bool {
	if !strings.Contains(text, mark) {
		return false
	}
	groups := strings.Split(strings.TrimLeft(text, "+-"), mark)
	for i, group := range groups {
		if strings.Trim(group, "0123456789") != "" || len(group) > 3 || i > 0 && len(group) < 3 {
			return false
		}
	}
	return groups[0] != "" && groups[0][0] != '0'
}

// chooseDecimalMark looks for a cell that can be read in only one way. Without
// one, "1.234" has a decimal point, and "1,234" is ambiguous unless semicolons
// divide the cells.
func (t *Table) chooseDecimalMark(data []line) error {
	var doubt error
	for _, l := range data {
		for _, cell := range l.cells {
			if !strings.ContainsAny(cell, ".,") {
				continue
			}
			_, byPoint := Dialect{point: '.', sure: true}.spelled(cell)
			_, byComma := Dialect{point: ',', sure: true}.spelled(cell)
			switch {
			case byPoint != byComma:
				if t.sure = true; byComma {
					t.useCommas()
				}
				return nil
			case byComma && doubt == nil && strings.Contains(cell, ","):
				doubt = fmt.Errorf("line %d: %s may have a decimal comma or a thousands comma; save the numbers with a decimal point and no groups", l.number, Quote(cell))
			}
		}
	}
	if doubt != nil && t.Delimiter == ';' {
		t.useCommas()
		return nil
	}
	return doubt
}

func (t *Table) useCommas() {
	t.point, t.sure = ',', true
	t.Notes = append(t.Notes, "Commas in numbers were read as decimal marks.")
}
