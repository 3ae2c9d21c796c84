// Package instances tells from count, for_each and enabled whether a resource has instances.
package instances

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Presence is what the source shows of a resource's instances.
type Presence int

// The answers.
const (
	Unknown  Presence = iota
	Some              // there always is one
	Optional          // a condition, or a default, leaves it with none
	None              // there never is one
)

// Switch returns the expression that decides on a resource's instances, if it has one.
func Switch(r *module.Decl) syntax.Expr {
	if arg := r.Repetition(); arg != nil {
		return arg.Value
	}
	return r.Enabled()
}

// Of returns what the source shows of a resource's instances.
func Of(p *rewrite.Pass, r *module.Decl) Presence {
	if !Switch(r).Exists() {
		return Some
	}
	return presenceOf(p, Switch(r), maxDepth)
}

// MayBeEmpty reports whether the source leaves it open that a count or a for_each gives no instance.
func MayBeEmpty(p *rewrite.Pass, e syntax.Expr) bool { return presenceOf(p, e, maxDepth) != Some }

// maxDepth bounds the conditions and defaults that are followed, since locals can form a cycle.
const maxDepth = 8

func presenceOf(p *rewrite.Pass, e syntax.Expr, depth int) Presence {
	e = p.Flow.Definition(e)
	name, args := e.Call()
	ref, _ := module.PathRef(e)
	switch condition, yes, no := e.Conditional(); {
	case depth == 0:
		return Unknown
	case condition.Exists():
		return ofBranches(p.Flow.Definition(condition), presenceOf(p, yes, depth-1), presenceOf(p, no, depth-1))
	case len(args) == 1 && slices.Contains([]string{"length", "tomap", "toset"}, name):
		return presenceOf(p, args[0], depth-1)
	case isSwitchedLoop(e):
		return Optional
	case ref.Address.Kind == addr.KindVariable && len(ref.Rest) == 0:
		variable := p.Module.Lookup(ref.Address)
		if variable != nil && presenceOf(p, variable.Get("default"), depth-1) == None {
			return Optional
		}
		return Unknown
	}
	return ofLiteral(e)
}

// isSwitchedLoop holds for a for expression whose condition is the same for every element, as in `if var.enabled`.
func isSwitchedLoop(e syntax.Expr) bool {
	loop, isLoop := e.Node.(*hclsyntax.ForExpr)
	return isLoop && loop.CondExpr != nil && !slices.ContainsFunc(loop.CondExpr.Variables(), func(use hcl.Traversal) bool {
		return use.RootName() == loop.KeyVar || use.RootName() == loop.ValVar
	})
}

func ofBranches(condition syntax.Expr, yes, no Presence) Presence {
	switch {
	case condition.Is(true), yes == no:
		return yes
	case condition.Is(false):
		return no
	case yes >= Optional || no >= Optional:
		return Optional
	}
	return Unknown
}

func ofLiteral(e syntax.Expr) Presence {
	switch e.Node.(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		if len(e.Children()) == 0 {
			return None
		}
		return Some
	}
	switch _, isLiteral := e.Literal(); {
	case !isLiteral || e.IsNull():
		return Unknown
	case e.Is(false) || isNumber(e, "0"):
		return None
	}
	return Some
}

func isNumber(e syntax.Expr, digits string) bool {
	text, _ := e.StringLiteral()
	return e.Exists() && (text == digits || e.Text() == digits)
}

// AtMostOne reports whether a resource is sure to have one instance or none.
func AtMostOne(p *rewrite.Pass, r *module.Decl) bool {
	isZeroOrOne := func(e syntax.Expr) bool {
		e = p.Flow.Definition(e)
		return isNumber(e, "0") || isNumber(e, "1")
	}
	count := p.Flow.Definition(r.Get("count"))
	_, yes, no := count.Conditional()
	return r.Repetition() == nil || isZeroOrOne(count) || isZeroOrOne(yes) && isZeroOrOne(no)
}

// Mirrors reports whether a has one instance for each of b's: it goes over b, or the same expression decides on both.
func Mirrors(p *rewrite.Pass, a, b *module.Decl) bool {
	over := p.Flow.Definition(Switch(a))
	if name, args := over.Call(); name == "length" && len(args) == 1 {
		over = args[0]
	} else if loop, isLoop := over.Node.(*hclsyntax.ForExpr); isLoop && loop.CondExpr == nil {
		over = over.At(loop.CollExpr)
	}
	if ref, _ := module.PathRef(p.Flow.Definition(over)); ref.Address == b.Address && len(ref.Rest) == 0 {
		return true
	}
	return spell(p, keysSource(p, Switch(a))) == spell(p, keysSource(p, Switch(b)))
}

// keysSource returns m for toset(keys(m)), which gives the same instances, and else the value itself.
func keysSource(p *rewrite.Pass, value syntax.Expr) syntax.Expr {
	if outer, set := p.Flow.Definition(value).Call(); outer == "toset" && len(set) == 1 {
		if inner, args := p.Flow.Definition(set[0]).Call(); inner == "keys" && len(args) == 1 {
			return args[0]
		}
	}
	return value
}

// IsChosenWith reports whether an expression is a branch, or in one, that is taken whenever r
// has an instance: the one condition above it also decides on r.
func IsChosenWith(p *rewrite.Pass, e syntax.Expr, r *module.Decl) bool {
	own, ownYes, ownNo := p.Flow.Definition(Switch(r)).Conditional()
	for ; own.Exists() && e.Parent().Exists(); e = e.Parent() {
		condition, yes, _ := e.Parent().Conditional()
		if !condition.Exists() || e.Parent() != e.Parent().Inner() {
			continue
		}
		untaken := ownYes
		if e.Node == yes.Node {
			untaken = ownNo
		}
		return spell(p, condition) == spell(p, own) && presenceOf(p, untaken, maxDepth) == None && !isBelowCondition(e.Parent())
	}
	return false
}

func isBelowCondition(e syntax.Expr) bool { return e.Parent().Exists() && e.Parent().IsConditional() }

// spell returns a text that two expressions share if they are sure to be equal.
func spell(p *rewrite.Pass, e syntax.Expr) string {
	if !e.Exists() {
		return ""
	}
	return syntax.Canonical(edit.Code(p.Flow.Definition(e)))
}

// Independent reports whether a's instances are sure to be decided by other variables than b's.
func Independent(p *rewrite.Pass, a, b *module.Decl) bool {
	ofA, onlyVariables := variablesIn(p, Switch(a))
	ofB, _ := variablesIn(p, Switch(b))
	return onlyVariables && !slices.ContainsFunc(ofA, func(variable addr.Address) bool { return slices.Contains(ofB, variable) })
}

// variablesIn returns what a value is made from, and whether that is nothing but variables.
func variablesIn(p *rewrite.Pass, value syntax.Expr) (sources []addr.Address, onlyVariables bool) {
	onlyVariables = true
	for e := range p.Flow.Expand(value) {
		if ref, isRef := module.RefAt(e); isRef {
			sources = append(sources, ref.Address)
			onlyVariables = onlyVariables && (ref.Address.Kind == addr.KindVariable || ref.Address.Kind == addr.KindLocal)
		}
	}
	return sources, onlyVariables
}
