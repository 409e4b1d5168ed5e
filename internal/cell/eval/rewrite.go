package eval

import (
	"slices"

	"go.starlark.net/syntax"
)

// Names that rewritten code uses. No cell can spell them.
const (
	variablesName = "_$variables"
	valueName     = "_$value"
	factorName    = "_$factor"
	modulusName   = "_$modulus"
	receiverName  = "_$receiver"
	loopRangeName = "_$range"
)

// defSuffix is added to the name that a top-level def binds, so that the plain
// name stays free and is looked up among the variables like any other.
const defSuffix = "()"

// builtinSuffix tells a builtin from the global that [bindHotNames] copies it to.
const builtinSuffix = "$"

// rewrite turns a parsed cell into one that keeps its last value, assigns to
// the shared variables, and has its risky operations guarded. It reports
// whether the cell defines functions, which may outlive it.
func rewrite(file *syntax.File) (defines bool) {
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.DefStmt, *syntax.LambdaExpr:
			defines = true
		case *syntax.BinaryExpr:
			node.Op, node.Y = guardOperand(node.Op, node.Y)
		case *syntax.AssignStmt:
			node.Op, node.RHS = guardOperand(node.Op, node.RHS)
		case *syntax.DotExpr:
			if slices.Contains(guardedMethods, node.Name.Name) {
				node.X = wrap(receiverName, node.X)
			}
		case *syntax.ForStmt:
			unlimitRange(node.X)
		}
		return true
	})
	file.Stmts = shareVariables(file.Stmts)
	if n := len(file.Stmts); n > 0 {
		if last, ok := file.Stmts[n-1].(*syntax.ExprStmt); ok {
			file.Stmts[n-1] = assign(ident(valueName, last), last.X)
		}
		file.Stmts = append(bindHotNames(file.Stmts[0]), file.Stmts...)
	}
	return defines
}

// bindHotNames copies the builtins that inner loops use into globals of the
// cell, which are read by their place and not looked up by name.
func bindHotNames(at syntax.Node) (stmts []syntax.Stmt) {
	for _, name := range []string{variablesName, factorName, modulusName} {
		stmts = append(stmts, assign(ident(name, at), ident(name+builtinSuffix, at)))
	}
	return stmts
}

// shareVariables makes each top-level binding of x set a field x of [variables].
func shareVariables(stmts []syntax.Stmt) []syntax.Stmt {
	var shared []syntax.Stmt
	for _, stmt := range stmts {
		shared = append(shared, stmt)
		switch stmt := stmt.(type) {
		case *syntax.AssignStmt:
			stmt.LHS = shareTarget(stmt.LHS)
		case *syntax.ForStmt:
			stmt.Vars, stmt.Body = shareTarget(stmt.Vars), shareVariables(stmt.Body)
		case *syntax.WhileStmt:
			stmt.Body = shareVariables(stmt.Body)
		case *syntax.IfStmt:
			stmt.True, stmt.False = shareVariables(stmt.True), shareVariables(stmt.False)
		case *syntax.DefStmt:
			variable := shareTarget(stmt.Name)
			stmt.Name = ident(stmt.Name.Name+defSuffix, stmt.Name)
			shared = append(shared, assign(variable, ident(stmt.Name.Name, stmt.Name)))
		}
	}
	return shared
}

func shareTarget(target syntax.Expr) syntax.Expr {
	var elements []syntax.Expr
	switch target := target.(type) {
	case *syntax.Ident:
		return &syntax.DotExpr{X: ident(variablesName, target), Dot: target.NamePos, NamePos: target.NamePos, Name: target}
	case *syntax.ParenExpr:
		target.X = shareTarget(target.X)
	case *syntax.TupleExpr:
		elements = target.List
	case *syntax.ListExpr:
		elements = target.List
	}
	for i, element := range elements {
		elements[i] = shareTarget(element)
	}
	return target
}

// guardOperand wraps the right side of * and %, the operators whose result can
// be far larger than their operands; see [operand]. Both become *, because
// Starlark does a string's % itself whatever stands on the right.
func guardOperand(op syntax.Token, right syntax.Expr) (syntax.Token, syntax.Expr) {
	wrapper := factorName
	switch op {
	case syntax.STAR, syntax.STAR_EQ:
	case syntax.PERCENT:
		op, wrapper = syntax.STAR, modulusName
	case syntax.PERCENT_EQ:
		op, wrapper = syntax.STAR_EQ, modulusName
	default:
		return op, right
	}
	return op, wrap(wrapper, right)
}

// wrap applies one of [wrappers] to x.
func wrap(wrapper string, x syntax.Expr) syntax.Expr {
	start, end := x.Span()
	return &syntax.IndexExpr{X: ident(wrapper, x), Lbrack: start, Y: x, Rbrack: end}
}

// unlimitRange lets "for i in range(n)" take any n, since it stores nothing.
func unlimitRange(sequence syntax.Expr) {
	if call, ok := sequence.(*syntax.CallExpr); ok {
		if name, ok := call.Fn.(*syntax.Ident); ok && name.Name == "range" {
			call.Fn, call.Args = ident(loopRangeName, name), append([]syntax.Expr{name}, call.Args...)
		}
	}
}

func ident(name string, at syntax.Node) *syntax.Ident {
	return &syntax.Ident{Name: name, NamePos: syntax.Start(at)}
}

func assign(target, value syntax.Expr) syntax.Stmt {
	return &syntax.AssignStmt{LHS: target, Op: syntax.EQ, OpPos: syntax.Start(target), RHS: value}
}

// checkNesting refuses a chain such as 1+1+…+1 that is long enough to overflow
// the compiler's stack. The parser limits only brackets.
func checkNesting(file *syntax.File) (err error) {
	depth := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		switch {
		case node == nil:
			depth--
		case err == nil && depth < maxDepth:
			depth++
			return true
		case err == nil:
			err = syntax.Error{Pos: syntax.Start(node), Msg: "excessive nesting"}
		}
		return false
	})
	return err
}
