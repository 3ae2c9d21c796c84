package analysis

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Flow follows values through locals, loops and splats: back to where they come
// from with OriginOf, and on to where they are used with Follow.
type Flow struct {
	m   *module.Module
	set *Set

	origins     cache[hclsyntax.Expression, Origin]
	definitions cache[hclsyntax.Expression, syntax.Expr]
	holds       cache[hclsyntax.Expression, bool]
	numeric     cache[numericQuestion, syntax.Expr]
	numericUses cache[numericUsesQuestion, syntax.Expr]
	testUses    cache[string, map[addr.Address][]module.Ref] // by the word that was searched for
}

// Uses returns the references to an address, in the configuration and in the tests, ordered by place.
func (f *Flow) Uses(address addr.Address) []module.Ref {
	word := module.SearchWord(address)
	inTests := f.testUses.get(word, nil, func() map[addr.Address][]module.Ref {
		byAddress := map[addr.Address][]module.Ref{}
		for _, ref := range f.m.TestReferences(word) {
			if ref, isOurs := f.resolveInTest(ref); isOurs {
				byAddress[ref.Address] = append(byAddress[ref.Address], ref)
			}
		}
		return byAddress
	})
	uses := slices.Concat(f.m.Uses(address), inTests[address])
	slices.SortStableFunc(uses, module.ByPlace)
	return uses
}

// resolveInTest reads a reference in a test file, which may be about another
// module than the one that runs it, and reports whether it is about this one.
func (f *Flow) resolveInTest(ref module.Ref) (_ module.Ref, isOurs bool) {
	index, runner := f.set.Deployments, f.m.File(ref.File().Path).Runner
	dir := runner
	if run := ref.Arg.Block.Top(); run.Kind == "run" {
		for _, b := range run.Nested("module") {
			dir = index.LocalSource(runner, b.Get("source"))
		}
	}
	for dir != "" && ref.Address.Kind == addr.KindModule && ref.Arg.IsStatic() {
		inner, ok := module.RefFrom(ref.Expr, ref.Attribute())
		if !ok {
			return ref, false
		}
		dir, ref = index.CalleeDir(index.Module(dir), ref.Address), inner
	}
	return ref, dir == f.m.Dir
}

// Expand yields every expression in e and, at any depth, in the locals and the for_each that it uses.
func (f *Flow) Expand(e syntax.Expr) iter.Seq[syntax.Expr] {
	return func(yield func(syntax.Expr) bool) {
		seen := map[syntax.Expr]bool{}
		for queue := []syntax.Expr{e}; len(queue) > 0; queue = queue[1:] {
			for inner := range queue[0].All() {
				if !yield(inner) {
					return
				}
				if ref, ok := module.RefAt(inner); ok {
					if value, _ := f.standsFor(ref); !seen[value] {
						seen[value] = true
						queue = append(queue, value)
					}
				}
			}
		}
	}
}

// Definition follows a reference to a local, or to a field of one, to the
// expression that gives it its value. Any other expression is its own.
func (f *Flow) Definition(e syntax.Expr) syntax.Expr {
	e = e.Inner()
	return f.definitions.get(e.Node, e, func() syntax.Expr {
		if ref, _ := module.PathRef(e); ref.Address.Kind == addr.KindLocal {
			if value, rest := selectField(f.Definition(f.m.LocalValue(ref.Address.Name)), ref.Rest); value.Exists() && len(rest) == 0 {
				return f.Definition(value)
			}
		}
		return e
	})
}

// standsFor returns the expression that a local or each.value takes its value
// from, and the steps that are left to take. For another reference there is none.
func (f *Flow) standsFor(ref module.Ref) (syntax.Expr, []syntax.Step) {
	if ref.Address.Kind == addr.KindLocal {
		value, rest := selectField(f.m.LocalValue(ref.Address.Name), ref.Rest)
		elements, _ := value.List()
		for i, element := range elements {
			if len(rest) > 0 && rest[0].IsIndex(ref.File(), i) {
				return selectField(element, rest[1:])
			}
		}
		return value, rest
	}
	if ref.Address == addr.EachValue {
		if owner := f.m.Owner(ref.Arg.Block.Top()); owner != nil {
			return owner.Get("for_each"), ref.Rest
		}
	}
	return syntax.Expr{}, nil
}

// selectField goes into literal objects as far as the steps lead, and returns the steps that are left.
func selectField(e syntax.Expr, steps []syntax.Step) (syntax.Expr, []syntax.Step) {
	for len(steps) > 0 && steps[0].Name != "" && e.Field(steps[0].Name).Exists() {
		e, steps = e.Field(steps[0].Name), steps[1:]
	}
	return e, steps
}
