package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"bionic/internal/result"
)

// pageWidth is about the characters of 10-point type in a line of 6.5 inches.
const pageWidth = 88

// LaTeX returns a tabular for the booktabs package.
func LaTeX(table *result.Table) string {
	rows, escape := cells(table), latexEscaper()
	widths := columnWidths(rows, pageWidth)
	columns, header := make([]string, len(widths)), make([]string, len(widths))
	for c, width := range widths {
		columns[c], header[c] = "l", escape.Replace(oneLine(rows[0][c]))
		if numeric(table, c) {
			columns[c] = "r"
		}
		lines := wrap(rows[0][c], width)
		if slices.ContainsFunc(rows[1:], func(row []string) bool { return utf8.RuneCountInString(row[c]) > width }) {
			columns[c] = fmt.Sprintf(`p{%.2f\linewidth}`, float64(width)/pageWidth)
		} else if len(lines) > 1 {
			header[c] = fmt.Sprintf(`\shortstack[%s]{%s}`, columns[c], strings.ReplaceAll(escape.Replace(strings.Join(lines, "\n")), "\n", `\\`))
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n", strings.Join(columns, ""), strings.Join(header, " & "))
	for i, row := range rows[1:] {
		for c, cell := range row {
			row[c] = escape.Replace(oneLine(cell))
			if number, negative := strings.CutPrefix(row[c], "-"); negative && isNumber(table.Rows[i][c]) {
				row[c] = "$-$" + number
			}
		}
		text.WriteString(strings.Join(row, " & ") + " \\\\\n")
	}
	return text.String() + "\\bottomrule\n\\end{tabular}\n"
}

// mathSymbols are characters that pdflatex refuses in text, each with its command.
const mathSymbols = `αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi
	ρrho σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega
	±pm ×times ≥geq ≤leq ≈approx ≠neq ∞infty √surd →to`

func latexEscaper() *strings.Replacer {
	pairs := []string{
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		// At the start of a row, these would be taken as options of the \\ or the rule before it.
		"[", "{[}", "*", "{*}",
		"−", "$-$",
	}
	for symbol := range strings.FieldsSeq(mathSymbols) {
		_, size := utf8.DecodeRuneInString(symbol)
		pairs = append(pairs, symbol[:size], `$\`+symbol[size:]+"$")
	}
	return strings.NewReplacer(pairs...)
}
