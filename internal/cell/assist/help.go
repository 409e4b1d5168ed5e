// Package assist helps the user to write a cell: completion, help, and whether
// a console's input is finished. It accepts any text, and never runs it.
package assist

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"go.starlark.net/starlark"

	"bionic/internal/cell/eval"
	"bionic/internal/cell/value"
	"bionic/internal/command"
	"bionic/internal/refuse"
	"bionic/sdk"
)

// Assistant knows what a session has.
type Assistant struct {
	Scope   *eval.Scope
	Library value.Library
	// Magics and Functions are those that are not commands.
	Magics    []Magic
	Functions []*eval.Func
}

// Magic is the help of a magic. Name leaves out the first %.
type Magic struct{ Name, Usage, Doc string }

// Command finds the command that a magic's words begin with.
func (a *Assistant) Command(words []string) (*command.Command, error) {
	name := words[0]
	// "sweep status" is listed after "sweep", and must win over it.
	for _, c := range slices.Backward(a.Library.Commands) {
		path := c.Path()
		if slices.Equal(path, words[:min(len(path), len(words))]) {
			return c, nil
		}
		if path[0] == words[0] && len(words) > 1 {
			name = words[0] + " " + words[1]
		}
	}
	return nil, refuse.Unknown("magic", "%"+name, a.magicNames())
}

func (a *Assistant) magicNames() []string {
	var names []string
	for _, c := range a.Library.Commands {
		names = append(names, "%"+c.Name)
	}
	for _, m := range a.Magics {
		names = append(names, "%"+m.Name)
	}
	return names
}

// Help explains a variable, a function, a field, a magic or a model. With no
// topic it lists what there is.
func (a *Assistant) Help(ctx context.Context, topic string) (string, error) {
	if topic = strings.TrimSpace(topic); topic == "" {
		return a.overview(), nil
	}
	if text := a.explain(ctx, topic, true); text != "" {
		return text, nil
	}
	message := fmt.Sprintf("there is no help on %q", topic)
	if near, ok := refuse.Nearest(topic, slices.Concat(a.Scope.Names(), a.magicNames(), a.models())); ok {
		message += fmt.Sprintf(" (did you mean %s?)", near)
	}
	return "", refuse.Input("%s; %%help lists what there is", message)
}

// explain returns the help on a topic, or nothing.
func (a *Assistant) explain(ctx context.Context, topic string, detailed bool) string {
	if v := a.lookup(topic); v != nil {
		return Describe(v, detailed)
	}
	name := strings.TrimPrefix(topic, "%")
	if c, err := a.Command(strings.Split(name, " ")); err == nil {
		return c.Manual("%")
	}
	for _, m := range a.Magics {
		if m.Name == name {
			return strings.TrimSpace("%"+m.Name+" "+m.Usage) + "\n\n" + m.Doc
		}
	}
	if d, ok := a.describeModel(ctx, topic); ok {
		return value.Manual(d.Name, d, nil)
	}
	return ""
}

// describeModel starts only a model that is installed, never a path that happens to be typed.
func (a *Assistant) describeModel(ctx context.Context, spec string) (sdk.Description, bool) {
	name, _, _ := strings.Cut(spec, ":")
	if !slices.Contains(a.models(), name) {
		return sdk.Description{}, false
	}
	d, err := a.Library.Loader.Describe(ctx, name)
	return d.Description, err == nil
}

func (a *Assistant) models() []string { return a.Library.Loader.Models() }

// lookup follows a dotted name through fields, which does no work. It returns nil if there is none.
func (a *Assistant) lookup(dotted string) starlark.Value {
	names := strings.Split(dotted, ".")
	v := a.Scope.Get(names[0])
	for _, name := range names[1:] {
		owner, ok := v.(starlark.HasAttrs)
		if !ok {
			return nil
		}
		v, _ = owner.Attr(name)
	}
	return v
}

// Describe returns the help on a value. Detailed adds the names of its attributes.
func Describe(v starlark.Value, detailed bool) string {
	switch v := v.(type) {
	case *eval.Func:
		return v.Signature + "\n\n" + v.Doc
	case *starlark.Function:
		return strings.TrimSpace(fmt.Sprintf("%s\n\n%s", userSignature(v), v.Doc()))
	case *starlark.Builtin:
		return v.String() + "\n\nStarlark's own; it works much as Python's does."
	}
	text := fmt.Sprintf("Type: %s\n%.2000s", v.Type(), value.Plain(v).Data["text/plain"])
	if owner, ok := v.(starlark.HasAttrs); ok && detailed {
		text += "\n\nAttributes: " + strings.Join(owner.AttrNames(), ", ")
	}
	return text
}

func userSignature(f *starlark.Function) string {
	params := userParams(f)
	for i := range params {
		if fallback := f.ParamDefault(i); fallback != nil {
			params[i] += fmt.Sprintf("=%.40s", eval.Brief(fallback))
		}
	}
	if f.HasVarargs() {
		name, _ := f.Param(len(params))
		params = slices.Insert(params, len(params)-f.NumKwonlyParams(), "*"+name)
	}
	if f.HasKwargs() {
		name, _ := f.Param(f.NumParams() - 1)
		params = append(params, "**"+name)
	}
	return strings.TrimSuffix(f.Name(), "()") + "(" + strings.Join(params, ", ") + ")"
}

// userParams returns the parameters that can be given by name.
func userParams(f *starlark.Function) []string {
	n := f.NumParams()
	for _, variadic := range []bool{f.HasVarargs(), f.HasKwargs()} {
		if variadic {
			n--
		}
	}
	names := make([]string, n)
	for i := range names {
		names[i], _ = f.Param(i)
	}
	return names
}

const introduction = `Cells hold Starlark, which reads like Python, and magics. Each command is both:

    r = %smallworld kiii:channels=$n --nulls 0
    r = smallworld(model("kiii", channels=n), nulls=0)

Tab completes. Shift-Tab, name? and %help NAME explain.
`

func (a *Assistant) overview() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(columns, "%s\nCommands:\n", introduction)
	for _, c := range a.Library.Commands {
		fmt.Fprintf(columns, "  %%%s\t%s\n", c.Usage(), c.Summary)
	}
	fmt.Fprint(columns, "\nOther magics:\n")
	for _, m := range a.Magics {
		fmt.Fprintf(columns, "  %%%s %s\t%s\n", m.Name, m.Usage, m.Doc)
	}
	fmt.Fprint(columns, "\nFunctions:\n")
	for _, f := range a.Functions {
		summary, _, _ := strings.Cut(f.Doc, "\n")
		fmt.Fprintf(columns, "  %s\t%s\n", f.Name(), summary)
	}
	fmt.Fprintf(columns, "\nModules: math, json, random\nModels: %s\n", strings.Join(a.models(), ", "))
	columns.Flush()
	return text.String()
}
