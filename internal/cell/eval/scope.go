// Package eval runs Starlark the way a notebook needs it: all cells share one
// set of variables, a cell can be interrupted, nothing it does should kill the
// process, and its errors speak to people who know Python.
package eval

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"bionic/internal/cell/source"
)

// Scope holds the variables of a session. It is not safe for concurrent use.
type Scope struct {
	builtins starlark.StringDict
	// names is the builtins overlaid with the variables. Compiled code looks each
	// free name up in it at each use, so a function sees later assignments.
	names starlark.StringDict
	// sources keeps each cell's text by its name, for tracebacks.
	sources map[string]string
	heap    heapWatch
	random  generator
	// running is the context of the latest cell.
	running context.Context
}

// NewScope returns a scope with Starlark's and Python's builtins and the given ones.
func NewScope(functions []*Func) *Scope {
	s := &Scope{builtins: maps.Clone(starlark.Universe), names: starlark.StringDict{}, sources: map[string]string{}}
	maps.Copy(s.builtins, modules())
	maps.Copy(s.builtins, wrappers())
	for _, f := range slices.Concat(pythonBuiltins(), s.guardedBuiltins(), functions) {
		s.builtins[f.Name()] = f
	}
	s.builtins[variablesName+builtinSuffix], s.builtins["random"] = variables{s}, s.random.module()
	s.Reset()
	return s
}

// Reset forgets every variable, and starts the random numbers again.
func (s *Scope) Reset() {
	s.random.reseed(firstSeed)
	clear(s.names) // in place, since running code holds the map
	maps.Copy(s.names, s.builtins)
}

// Set assigns a variable.
func (s *Scope) Set(name string, value starlark.Value) { s.names[name] = value }

// Get returns a variable or a builtin, or nil.
func (s *Scope) Get(name string) starlark.Value { return s.names[name] }

// Names returns the sorted names of the variables and builtins.
func (s *Scope) Names() []string { return slices.DeleteFunc(s.names.Keys(), hidden) }

// Variables returns the sorted names that the user has set.
func (s *Scope) Variables() []string {
	return slices.DeleteFunc(s.Names(), func(name string) bool { return s.names[name] == s.builtins[name] })
}

func hidden(name string) bool { return strings.HasPrefix(name, "_") }

// Run executes a cell, which tracebacks call by name. It returns the value of
// the last statement if that is an expression, and otherwise None. Assignments
// made before an error stay. The error is an [*Error].
func (s *Scope) Run(ctx context.Context, name, cell string) (value starlark.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = recovered(cause)
		}
		if err != nil {
			value, err = nil, s.explain(ctx, err, name, cell)
		}
	}()
	file, err := parse(name, cell)
	if err != nil {
		return nil, err
	}
	if defines := rewrite(file); defines {
		s.sources[name] = cell
	}
	program, err := starlark.FileProgram(file, anyName)
	if err != nil {
		return nil, err
	}
	thread, stop := s.newThread(ctx)
	defer stop()
	s.running = Context(thread)
	globals, err := program.Init(thread, s.names)
	if cause := context.Cause(s.running); err != nil && cause != nil {
		err = stoppedBy(cause, err)
	}
	if value = globals[valueName]; value == nil || source.Quiet(cell) {
		value = starlark.None
	}
	return value, err
}

// Check reports the first mistake in a cell's syntax, without running it.
func Check(cell string) error {
	_, err := parse("", cell)
	return err
}

func parse(name, cell string) (*syntax.File, error) {
	code, err := source.Translate(cell)
	if err != nil {
		return nil, err
	}
	options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse(name, code, 0)
	if err != nil {
		return nil, err
	}
	return file, checkNesting(file)
}

// abort is the panic with which a loop that can return no error, such as a
// sort, is stopped. Starlark lets panics pass through it safely.
type abort struct{ error }

func recovered(cause any) error {
	if stop, ok := cause.(abort); ok {
		return stop.error
	}
	return fmt.Errorf("internal error: %v", cause)
}

// stoppedBy puts the reason for a cancellation in place of Starlark's words for it.
func stoppedBy(cause, err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return cause
	}
	return stopped{cause, failure.CallStack}
}

type stopped struct {
	error
	stack starlark.CallStack
}

func (s stopped) Unwrap() error { return s.error }

// variables is the object whose fields a cell's top-level assignments set.
type variables struct{ scope *Scope }

func (v variables) String() string        { return v.Type() }
func (variables) Type() string            { return "variables" }
func (variables) Freeze()                 {}
func (variables) Truth() starlark.Bool    { return true }
func (v variables) Hash() (uint32, error) { return Unhashable(v) }
func (v variables) AttrNames() []string   { return nil }

func (v variables) Attr(name string) (starlark.Value, error) {
	if value := v.scope.Get(name); value != nil {
		return value, nil
	}
	return nil, fmt.Errorf("predeclared variable %s is uninitialized", name)
}

func (v variables) SetField(name string, value starlark.Value) error {
	v.scope.Set(name, value)
	return nil
}
