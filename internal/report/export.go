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

// LaTeX returns a tabular for the booktabs package.
func LaTeX(table *result.Table) string {
	rows := cells(table)
	var text strings.Builder
	text.WriteString("\\begin{tabular}{")
	natural := columnWidths(rows)
	for c, width := range natural {
		switch {
		case numeric(table, c):
			text.WriteString("r")
		case width > 24: // prose needs a paragraph column to stay on the page
			fmt.Fprintf(&text, "p{%.2f\\linewidth}", 0.85*float64(width)/lineWidth)
		default:
			text.WriteString("l")
		}
	}
	text.WriteString("}\n\\toprule\n")
	escape := latexEscaper()
	for i, row := range rows {
		for c, cell := range row {
			row[c] = escape.Replace(oneLine(cell))
			if number, negative := strings.CutPrefix(row[c], "-"); negative && numeric(table, c) {
				row[c] = "$-$" + number
			}
		}
		text.WriteString(strings.Join(row, " & ") + " \\\\\n")
		if i == 0 {
			text.WriteString("\\midrule\n")
		}
	}
	return text.String() + "\\bottomrule\n\\end{tabular}\n"
}

func latexEscaper() *strings.Replacer {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		// At the start of a row, these would be taken as options of the \\ before it.
		"[", "{[}", "*", "{*}",
		"λ", `$\lambda$`, "γ", `$\gamma$`, "σ", `$\sigma$`, "ω", `$\omega$`, "φ", `$\phi$`, "µ", `$\mu$`,
		"±", `$\pm$`, "×", `$\times$`, "≥", `$\geq$`, "≤", `$\leq$`, "→", `$\to$`, "−", "$-$",
	)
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
