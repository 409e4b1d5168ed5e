package report

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"bionic/internal/result"
)

// CSV returns a table with its numbers in full.
func CSV(table *result.Table) string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	record := make([]string, len(table.Columns))
	for c, name := range table.Columns {
		record[c] = csvField(name)
	}
	_ = writer.Write(record) // a strings.Builder never fails
	for _, row := range table.Rows {
		for c, cell := range row {
			record[c] = csvField(cell)
		}
		_ = writer.Write(record)
	}
	writer.Flush()
	return text.String()
}

func csvField(cell any) string {
	switch v := cell.(type) {
	case float64:
		return strconv.FormatFloat(v, 'g', -1, 64)
	case string:
		// A spreadsheet would take it for a formula; after an apostrophe it is text.
		if _, err := strconv.ParseFloat(v, 64); err != nil && strings.IndexAny(v, "=+-@\t\r") == 0 {
			return "'" + v
		}
	}
	return Cell(cell)
}

// Markdown returns a table in GitHub's form.
func Markdown(table *result.Table) string {
	special := regexp.MustCompile("[\\\\`*\\[\\]<>|&$~]|\\b_|_\\b")
	var text strings.Builder
	for i, row := range cells(table) {
		for _, cell := range row {
			fmt.Fprintf(&text, "| %s ", special.ReplaceAllString(oneLine(cell), `\$0`))
		}
		text.WriteString("|\n")
		if i == 0 {
			text.WriteString(alignments(table, "|---", "|--:") + "|\n")
		}
	}
	return text.String()
}

func alignments(table *result.Table, left, right string) string {
	var text strings.Builder
	for c := range table.Columns {
		if numeric(table, c) {
			text.WriteString(right)
		} else {
			text.WriteString(left)
		}
	}
	return text.String()
}
