package wiring

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"bionic/plugins/onnx/format"
)

// Functions that call each other could otherwise go on for ever.
const (
	deepestCall = 64
	mostSteps   = 1_000_000
)

// tracer is one pass through a model.
type tracer struct {
	ctx context.Context
	Options
	model     *format.Model
	operators map[string]operator

	// open is the size tried for open dimensions, and guessed says that one took it.
	open    int
	guessed bool
	shapes  [][]int
	// misfit says that tracing failed because sizes did not agree.
	misfit bool
	// channels marks the channel axes of inputs, by their first id. Misjudged says
	// that some were guessed, wrongly, before they were known; a second pass mends that.
	channels  map[int32][]bool
	misjudged bool

	layers []*layer
	// ids is how many have been given out, of which the first inputIDs are the inputs'.
	ids, inputIDs int32

	node          *format.Node
	steps, depth  int
	spent, toiled float64
}

// scope holds the tensors of a graph, a branch or a function's body.
type scope struct {
	tensors map[string]*tensor
	outer   *scope
	// attributes are those of the function's caller.
	attributes map[string]*format.Attribute
}

func (t *tracer) trace() {
	top := &scope{tensors: map[string]*tensor{}}
	t.addInputs(top)
	outputs := t.run(t.model.Graph, top)
	t.node = nil
	for _, output := range outputs {
		t.visitLayers(output, (*layer).keep)
	}
}

func (t *tracer) run(graph *format.Graph, s *scope) (outputs []*tensor) {
	if t.depth++; t.depth > deepestCall {
		t.refuse("functions and branches are nested over %d deep", deepestCall)
	}
	defer func() { t.depth-- }()
	for _, stored := range graph.Initializers {
		s.tensors[stored.Name] = t.load(stored)
	}
	for _, node := range graph.Nodes {
		t.step(node, s)
	}
	for _, output := range graph.Outputs {
		outputs = append(outputs, t.find(output.Name, s))
	}
	return outputs
}

func (t *tracer) step(node *format.Node, s *scope) {
	t.node = node
	t.check()
	if t.steps++; t.steps > mostSteps {
		t.refuse("the model has over %d operators", mostSteps)
	}
	c := &call{tracer: t, scope: s, attributes: s.bind(node.Attributes), outputs: make([]*tensor, max(1, len(node.Outputs)))}
	for _, name := range node.Inputs {
		var input *tensor
		if name != "" {
			input = t.find(name, s)
		}
		c.inputs = append(c.inputs, input)
	}
	if function, defined := t.model.Functions[node.Op]; defined {
		c.outputs[0] = c.inline(function)
	} else if apply, known := t.operators[node.Op]; known {
		c.outputs[0] = apply(c)
	} else {
		t.refuse("its wiring is not known; export the model without it, or only the part before it")
	}
	for i, name := range node.Outputs {
		s.tensors[name] = c.outputs[i]
	}
}

func (t *tracer) find(name string, s *scope) *tensor {
	for ; s != nil; s = s.outer {
		if x, declared := s.tensors[name]; x != nil {
			return x
		} else if declared {
			t.refuse("%q is left out, or is a side output whose wiring is not known", name)
		}
	}
	t.refuse("nothing earlier in the file makes the tensor %q", name)
	return nil
}

// bind replaces references to the caller's attributes.
func (s *scope) bind(attributes map[string]*format.Attribute) map[string]*format.Attribute {
	bound := maps.Clone(attributes)
	for name, a := range attributes {
		if a.Ref != "" {
			bound[name] = s.attributes[a.Ref]
		}
	}
	return bound
}

func (t *tracer) load(stored *format.Tensor) *tensor {
	values, err := stored.Values(t.Folder, t.spend)
	if err != nil {
		t.refuse("tensor %q: %w", stored.Name, err)
	}
	t.count(stored.Shape)
	return &tensor{shape: stored.Shape, values: values, kind: stored.Type}
}

// inline runs a function that the file defines.
func (c *call) inline(function *format.Function) *tensor {
	body := &scope{tensors: map[string]*tensor{}, attributes: maps.Clone(function.Defaults)}
	maps.Copy(body.attributes, c.attributes)
	for i, input := range function.Inputs {
		body.tensors[input.Name] = c.optional(i)
	}
	graph := function.Graph
	graph.Nodes = slices.Clone(graph.Nodes)
	for i, node := range graph.Nodes {
		// An input that the caller leaves out is left out in the body too.
		inner := *node
		inner.Inputs = slices.Clone(node.Inputs)
		for j, name := range inner.Inputs {
			if x, formal := body.tensors[name]; formal && x == nil {
				inner.Inputs[j] = ""
			}
		}
		graph.Nodes[i] = &inner
	}
	return c.results(c.run(&graph, body)...)
}

// branch is If. Only the branch that is taken has a graph.
func branch(c *call) *tensor {
	condition := c.input(0)
	if !condition.constant() {
		c.refuse("its condition depends on the data, so the model has no one graph; export the branch that you want")
	}
	name := "else_branch"
	if c.number(0, "", 0) != 0 {
		name = "then_branch"
	}
	taken := c.attribute(name).Graph
	c.require(taken != nil, "it has no %s", name)
	return c.results(c.run(taken, &scope{tensors: map[string]*tensor{}, outer: c.scope, attributes: c.scope.attributes})...)
}

func nameOf(node *format.Node) string {
	if len(node.Outputs) > 0 {
		return cmp.Or(node.Name, node.Outputs[0], node.Op)
	}
	return cmp.Or(node.Name, node.Op)
}
