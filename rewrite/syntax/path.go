package syntax

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// Step is one part of a path such as a.b["c"][count.index].
type Step struct {
	Name     string // the attribute or the string key; "" for any other index
	Bracket  bool   // an index, not an attribute
	Computed Expr   // the key, unless it is a literal
	Range    hcl.Range
}

// HasDotForm reports whether the step can be written as .name.
func (s Step) HasDotForm() bool { return hclsyntax.ValidIdentifier(s.Name) }

// IsIndex reports whether the step, which stands in f, is the literal index i.
func (s Step) IsIndex(f *File, i int) bool {
	return s.Bracket && strings.Trim(Canonical(f.Text(s.Range)), "[]. \x00") == strconv.Itoa(i)
}

// IsStatic reports whether the step may stand in replace_triggered_by: it is
// a literal, count.index or each.key.
func (s Step) IsStatic() bool {
	if !s.Computed.Exists() {
		return true
	}
	key, isName := s.Computed.Node.(*hclsyntax.ScopeTraversalExpr)
	if !isName || len(key.Traversal) != 2 {
		return false
	}
	steps := Steps(key.Traversal)
	name := [2]string{steps[0].Name, steps[1].Name}
	return !steps[1].Bracket && (name == [2]string{"count", "index"} || name == [2]string{"each", "key"})
}

// Steps returns the steps of a traversal.
func Steps(traversal hcl.Traversal) []Step {
	steps := make([]Step, len(traversal))
	for i, traverser := range traversal {
		step := &steps[i]
		step.Range = traverser.SourceRange()
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			step.Name = t.Name
		case hcl.TraverseAttr:
			step.Name = t.Name
		case hcl.TraverseIndex:
			step.Bracket = true
			if t.Key.Type() == cty.String {
				step.Name = t.Key.AsString()
			}
		}
	}
	return steps
}

// maxSteps is the length of the longest spelling of an address.
const maxSteps = 4

// AddressIn returns the address that a path starts with, if any, the steps that spell it, and those that follow.
func AddressIn(steps []Step) (_ addr.Address, subject, rest []Step) {
	if len(steps) > 0 && steps[0].Name == "resource" { // the explicit form of a managed resource's address
		steps = steps[1:]
	}
	words := make([]string, 0, maxSteps)
	for i := 0; i < min(len(steps), maxSteps) && !steps[i].Bracket; i++ {
		words = append(words, steps[i].Name)
	}
	address, length := addr.FromWords(words...)
	return address, steps[:length], steps[length:]
}

// Path returns the steps of an expression that is only a name with attributes
// and indexes, and the traversal that it starts with. Else steps is nil.
func (e Expr) Path() (root Expr, steps []Step) {
	var rest []Step
	switch n := e.Inner().Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return e.Inner(), Steps(n.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		e, rest = e.At(n.Source), Steps(n.Traversal)
	case *hclsyntax.IndexExpr:
		e, rest = e.At(n.Collection), []Step{{Bracket: true, Computed: e.At(n.Key), Range: n.BracketRange}}
	default:
		return Expr{}, nil
	}
	root, steps = e.Path()
	if steps == nil || e != e.Inner() {
		return Expr{}, nil
	}
	return root, append(steps, rest...)
}

// Binding is what gives a name its value inside an expression or a block.
type Binding struct {
	Collection Expr // what is iterated over
	IsKey      bool // the name is the key of a for expression
	Dynamic    bool // the name is a dynamic block's iterator
}

// Binding reports whether the traversal e starts with a for variable or a
// dynamic block's iterator, which shadow the module's own names.
func (e Expr) Binding() (Binding, bool) {
	return e.BindingOf(e.Node.(*hclsyntax.ScopeTraversalExpr).Traversal.RootName())
}

// BindingOf is Binding for a name that would be written in the place of e.
func (e Expr) BindingOf(name string) (Binding, bool) {
	loops := e.Arg.loops.Get(e.Arg.findLoops)
	for loop := loops[e.Node]; loop != nil; loop = loops[loop] {
		if loop.ValVar == name || loop.KeyVar == name {
			return Binding{Collection: e.At(loop.CollExpr), IsKey: loop.ValVar != name}, true
		}
	}
	for b := e.Arg.Block; b != nil; b = b.Parent {
		if b.Iterator() == name && (b != e.Arg.Block || e.Arg.Name == "labels") {
			return Binding{Collection: b.Get("for_each"), Dynamic: true}, true
		}
	}
	return Binding{}, false
}

// findLoops maps an expression to the innermost for expression whose variables it can read.
// A walk through all parents for each name would be too slow in a deeply nested value.
func (a *Arg) findLoops() map[hclsyntax.Expression]*hclsyntax.ForExpr {
	loops := map[hclsyntax.Expression]*hclsyntax.ForExpr{}
	for parent := range a.Value.All() {
		loop, isLoop := parent.Node.(*hclsyntax.ForExpr)
		outer := loops[parent.Node]
		if !isLoop && outer == nil {
			continue
		}
		for _, child := range children(parent.Node) {
			loops[child] = outer
			if isLoop && child != loop.CollExpr {
				loops[child] = loop
			}
		}
	}
	return loops
}
