// Package option turns a struct with tags into options, and users' words into
// that struct, so that text is parsed once and commands call each other as Go.
//
// A field with a help tag is an option, named as MaxDelay gives max-delay:
//
//	Nulls int `help:"null graphs" default:"20" max:"1e5"`
//
// Its type is a number, a bool, a string or an [encoding.TextUnmarshaler] that
// is a [fmt.Stringer]. A pointer to one is nil unless the option is given, and a
// slice of them lets it repeat. Embedded structs add their options. Other tags:
//
//	min, max  bound a number; without them it is from 0 up
//	choices   the strings allowed, between commas; the first is the default
//	value     stands for the value in help, as LO-HI does
//	path      "in" for a path that is read; "out" for one that is written
//	endings   the option names a file to write, whose name has one of these
//	output    "yes" if it decides where or how a result is made or shown, not what it is
//	name      replaces the name that the field gives
//
// A struct may have a method Validate() error, for options that contradict each other.
package option

import (
	"cmp"
	"encoding"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"bionic/sdk"
)

// Option is checked and worded exactly as a model's parameter is. Its name has
// dashes; a function's keyword has "_".
type Option struct {
	sdk.Param
	// Placeholder stands for the value in help.
	Placeholder string
	// Optional says that there is no default: Default only gives the type.
	Optional bool
	// Path says that the value may be a path.
	Path bool
	// Output says that the option does not change the result. Provenance leaves it out.
	Output bool
	// Endings, if set, says that the value is a file to write, and how its name may end.
	Endings []string
	// Repeat lets the option be given several times.
	Repeat bool
	// Commas says that the items of a list are joined by commas, even if they are numbers.
	Commas bool
	// Passed says that the command only hands the option on to others.
	Passed bool
	// Tag is the whole of the field's tag.
	Tag reflect.StructTag
}

// Given holds the options that a user gave, as text, by name.
type Given map[string][]string

// field is an option and its place in a struct.
type field struct {
	Option
	index []int
}

var declared sync.Map // a struct's type to its []field

func fieldsOf[O any]() []field {
	t := reflect.TypeFor[O]()
	if fields, known := declared.Load(t); known {
		return fields.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		if f.Tag.Get("help") != "" {
			fields = append(fields, field{declare(f), f.Index})
		}
	}
	declared.Store(t, fields)
	return fields
}

// Of returns the options that a struct declares.
func Of[O any]() (options []Option) {
	for _, f := range fieldsOf[O]() {
		options = append(options, f.Option)
	}
	return options
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func declare(f reflect.StructField) Option {
	tag := f.Tag.Get
	o := Option{
		Name: cmp.Or(tag("name"), strings.ToLower(wordStart.ReplaceAllString(f.Name, "$1-$2"))),
		Help: tag("help"), Choices: split(tag("choices")), Placeholder: tag("value"), Endings: split(tag("endings")), Tag: f.Tag,
	}
	o.Path = tag("path") != "" || o.Endings != nil
	o.Output = tag("output") != "" || tag("path") == "out" || o.Endings != nil
	t := f.Type
	o.Commas = t == reflect.TypeFor[List]() || o.Placeholder == "FROM,TO"
	if !isText(t) && (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) {
		o.Optional, o.Repeat, t = true, t.Kind() == reflect.Slice, t.Elem()
	}
	switch {
	case isText(t) || t.Kind() == reflect.String:
		o.Default = ""
	case t.Kind() == reflect.Bool:
		o.Default = false
	case t.Kind() == reflect.Float64:
		o.Default, o.Placeholder = 0.0, cmp.Or(o.Placeholder, "X")
	default:
		o.Default, o.Placeholder = 0, cmp.Or(o.Placeholder, "N")
	}
	if o.Type() == "int" || o.Type() == "float" {
		o.Min, o.Max = number(tag("min"), 0), number(tag("max"), math.Inf(1))
	}
	if text := tag("default"); text != "" {
		o.Default = must(o.Parse(text))
	} else if o.Choices != nil && !o.Optional {
		o.Default = o.Choices[0]
	}
	return o
}

func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func split(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, ",")
}

func number(text string, otherwise float64) float64 {
	if text == "" {
		return otherwise
	}
	return must(strconv.ParseFloat(text, 64))
}

// must is for faults in a declaration, which every test of it finds.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Find returns the option of that name.
func Find(options []Option, name string) (Option, bool) {
	if i := slices.IndexFunc(options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return options[i], true
	}
	return Option{}, false
}

// Join puts lists of options together, keeping the first of each name.
func Join(lists ...[]Option) []Option {
	var joined []Option
	for _, list := range lists {
		for _, option := range list {
			if _, has := Find(joined, option.Name); !has {
				joined = append(joined, option)
			}
		}
	}
	return joined
}

// Flag reports whether the option stands alone, with no value after it.
func (o Option) Flag() bool { return o.Type() == "bool" }

// Usage returns the option as it is typed, as in "--nulls N".
func (o Option) Usage() string {
	return strings.TrimSpace("--" + o.Name + " " + cmp.Or(o.Placeholder, strings.Join(o.Choices, "|")))
}

// Describe returns the option's help, with its default where that says something.
func (o Option) Describe() string {
	switch text := sdk.Format(o.Default); text {
	case "", "0", "false":
		return o.Help
	default:
		return o.Help + " (default " + text + ")"
	}
}
