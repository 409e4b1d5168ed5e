package assist

import (
	"strings"

	"bionic/internal/cell/eval"
	"bionic/internal/cell/source"
	"bionic/kernel"
)

// IsComplete implements [kernel.Interpreter]. As in IPython, a blank line ends a block.
func (a *Assistant) IsComplete(code string) (kernel.Completeness, string) {
	const step = "    "
	line := source.Last(code)
	_, _, cellMagic := source.CellMagic(code)
	switch {
	case cellMagic && !line.Blank():
		return kernel.Incomplete, ""
	case cellMagic:
		return kernel.Complete, ""
	case line.Quote >= 0 && line.Continues:
		return kernel.Incomplete, ""
	case line.Continues, line.Magic < 0 && strings.HasSuffix(strings.TrimSpace(line.Code), ":"):
		return kernel.Incomplete, line.Indent() + step
	case eval.Check(code) != nil:
		return kernel.Invalid, ""
	case line.Indent() != "" && strings.TrimSpace(line.Text) != "":
		return kernel.Incomplete, line.Indent()
	}
	return kernel.Complete, ""
}
