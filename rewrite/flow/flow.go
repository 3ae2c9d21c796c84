package flow

import (
	"iter"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Flow answers the common questions about the expressions of one scope. It is not safe for concurrent use.
type Flow struct {
	*Scope
	*folds

	testUses map[string]map[addr.Address][]module.Ref // by the word that was searched for
}

// folds are shared by the scopes that one pass looks at.
type folds struct {
	Search      Search
	definitions Fold[Value, syntax.Expr]
	origins     Fold[Value, Origin]
	cyclic      Fold[Object, bool]
}

// New starts the questions of a pass.
func New(scope *Scope) *Flow {
	f := &folds{}
	f.definitions = Fold[Value, syntax.Expr]{Search: &f.Search, Rule: f.definition}
	f.origins = Fold[Value, Origin]{Search: &f.Search, Rule: f.origin}
	f.cyclic = Fold[Object, bool]{Search: &f.Search, Rule: f.leadsToCycle, InCycle: true}
	return &Flow{Scope: scope, folds: f}
}

// About returns the same questions for another scope.
func (f *Flow) About(scope *Scope) *Flow { return &Flow{Scope: scope, folds: f.folds} }

// Definition follows a reference to a local, or to a part of one, to the
// expression that gives it its value. Any other expression is its own.
func (f *Flow) Definition(e syntax.Expr) syntax.Expr {
	if defined := f.definitions.Of(f.Value(e)); defined.Exists() {
		return defined
	}
	return e.Inner()
}

func (f *folds) definition(v Value) (defined syntax.Expr) {
	if only, isOne := v.standsFor(); isOne {
		defined = f.definitions.Of(only)
	}
	if !defined.Exists() && v.Path.IsEmpty() {
		return v.Inner()
	}
	return defined
}

// standsFor takes the step back that involves no choice: to a local, or into a literal object or list.
func (v Value) standsFor() (Value, bool) {
	switch ref, _ := module.RefAt(v.Inner()); v.Inner().Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if ref.Address.Kind != addr.KindLocal {
			return v, false
		}
	case *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr:
		if v.Path.first().Name == "" {
			return v, false
		}
	default:
		return v, false
	}
	if source := v.Source(); source.Kind == Passed && len(source.Deciders) == 0 && len(source.Parts()) == 1 {
		return source.Parts()[0], true
	}
	return v, false
}

// Expand yields every expression in e and, at any depth, in the locals and the for_each that it uses.
func (f *Flow) Expand(e syntax.Expr) iter.Seq[syntax.Expr] {
	return func(yield func(syntax.Expr) bool) {
		for v := range expand(f.Value(e), false) {
			if !yield(v.Expr) {
				return
			}
		}
	}
}

// ExpandWithInputs is Expand that goes on into each variable's default, and into what callers pass for it.
func (f *Flow) ExpandWithInputs(e syntax.Expr) iter.Seq[Value] { return expand(f.Value(e), true) }

func expand(start Value, withInputs bool) iter.Seq[Value] {
	return Walk([]Value{start}, func(v Value) []Value { return append(v.Scope.Values(v.Children()), v.behind(withInputs)...) })
}

// behind returns the smallest expressions that hold what a reference stands for.
func (v Value) behind(withInputs bool) (found []Value) {
	ref, _ := module.RefAt(v.Expr)
	isInput := withInputs && ref.Address.Kind == addr.KindVariable
	if !isInput && ref.Address.Kind != addr.KindLocal && ref.Address != addr.EachValue {
		return nil
	}
	source := v.Source()
	parts := source.Parts()
	if source.Kind == Variable {
		parts = append(parts, v.with(source.Decl.Get("default"), source.Rest))
	}
	for _, part := range parts {
		// A step to a whole argument is one to a local, which the caller comes to by itself.
		for inner, isOne := part.standsFor(); isOne && inner.Expr != inner.Arg.Value; inner, isOne = part.standsFor() {
			part = inner
		}
		found = append(found, part.Whole())
	}
	return found
}

// Choices returns the expressions of which one is the value of a local or a conditional, or nil for any other.
func (f *Flow) Choices(e syntax.Expr) []syntax.Expr {
	if _, yes, no := e.Conditional(); yes.Exists() {
		return []syntax.Expr{yes, no}
	}
	if defined := f.Definition(e); defined != e.Inner() {
		return []syntax.Expr{defined}
	}
	return nil
}

// Origin is the resource or data source that a value is read from.
type Origin struct {
	Address   addr.Address // the zero Address if the value is not one's alone
	Attribute string       // "" for whole instances
}

// OriginOf follows a value back through indexes, splats, locals, loop variables
// and the functions that only select. Of try, it takes the first choice.
func (f *Flow) OriginOf(e syntax.Expr) Origin { return f.origins.Of(f.Value(e)) }

func (f *folds) origin(v Value) Origin {
	source := v.Source()
	function, _ := v.Call()
	_, isSplat := v.Inner().Node.(*hclsyntax.SplatExpr)
	switch {
	case source.Kind == Attribute && source.Address.Kind != addr.KindEphemeral:
		return Origin{source.Address, source.Name}
	case source.Kind == Passed && (len(source.Parts()) == 1 || function == "try"), isSplat:
		return f.origins.Of(source.Parts()[0])
	}
	return Origin{}
}
