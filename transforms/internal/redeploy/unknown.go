package redeploy

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsApplyTimeCall reports whether an expression calls a function whose result no plan knows.
func IsApplyTimeCall(e syntax.Expr) bool {
	name, _ := e.Call()
	return analysis.IsClock(e) && name != "plantimestamp"
}

// Unknown returns a part of a value that can be unknown at plan time, or none. It
// follows locals, resources, local callers and callees, and names only what it is sure of.
func Unknown(p *rewrite.Pass, value syntax.Expr) syntax.Expr {
	return search{}.in(p.Set, value, nil)
}

// search holds the questions that have been asked, so that each is asked once.
type search map[question]bool

type question struct {
	node  hclsyntax.Expression
	field string
	depth int
}

// maxSteps stops a local that selects from itself.
const maxSteps = 16

// in looks at the part of a value that some steps select.
func (s search) in(set *analysis.Set, e syntax.Expr, steps []syntax.Step) (unknown syntax.Expr) {
	e = e.Inner()
	asked := question{node: e.Node, depth: len(steps)}
	if len(steps) > 0 {
		asked.field = steps[0].Name
	}
	if !e.Exists() || s[asked] || len(steps) > maxSteps {
		return unknown
	}
	s[asked] = true
	if IsApplyTimeCall(e) {
		return e
	}
	if name, args := e.Call(); (name == "jsonencode" || name == "yamlencode") && len(args) == 1 && len(steps) == 0 {
		if whole := set.Flow.OriginOf(args[0]); whole.Address.IsResource() && whole.Attribute == "" {
			return s.inResource(set, args[0], analysis.Origin{Address: whole.Address, Attribute: "id"})
		}
	}
	ref, isRef := module.PathRef(e)
	if origin := set.Flow.OriginOf(e); origin.Attribute != "" && (!isRef || ref.Address.Kind != addr.KindLocal) {
		return s.inResource(set, e, origin)
	}
	if isRef {
		return s.behind(set, ref, slices.Concat(ref.Rest, steps))
	}
	if _, isObject := e.Object(); isObject && len(steps) > 0 && steps[0].Name != "" {
		return s.in(set, e.Field(steps[0].Name), steps[1:])
	}
	parts, steps := partsOf(e, steps)
	for _, part := range parts {
		if unknown = s.in(set, part, steps); unknown.Exists() {
			break
		}
	}
	return unknown
}

// partsOf returns the expressions that the selected part of a value may come from, and what to select from those.
func partsOf(e syntax.Expr, steps []syntax.Step) ([]syntax.Expr, []syntax.Step) {
	switch n := e.Node.(type) {
	case *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr:
		return e.Children(), steps[min(1, len(steps)):]
	case *hclsyntax.ConditionalExpr:
		if len(steps) > 0 {
			return e.Children()[1:], steps
		}
	case *hclsyntax.RelativeTraversalExpr:
		return e.Children(), slices.Concat(syntax.Steps(n.Traversal), steps)
	case *hclsyntax.IndexExpr:
		return e.Children()[:1], slices.Concat([]syntax.Step{{Bracket: true}}, steps)
	case *hclsyntax.ForExpr:
		return []syntax.Expr{e.At(n.ValExpr)}, steps[min(1, len(steps)):]
	case *hclsyntax.SplatExpr:
		return nil, nil
	}
	switch name, args := e.Call(); {
	case slices.Contains([]string{"keys", "length"}, name):
		return nil, nil
	case name == "lookup" && len(args) > 1:
		key, _ := args[1].StringLiteral()
		return args[:1], slices.Concat([]syntax.Step{{Name: key}}, steps)
	case len(steps) == 0 || slices.Contains([]string{"coalesce", "merge", "tomap", "try"}, name):
		return e.Children(), steps
	}
	return nil, nil
}

// inResource looks at an attribute: one that the block does not set is the provider's to compute.
func (s search) inResource(set *analysis.Set, e syntax.Expr, origin analysis.Origin) (unknown syntax.Expr) {
	r := set.Module.Lookup(origin.Address)
	switch {
	case r == nil || r.Ignores(origin.Attribute):
		return unknown
	case slices.Contains(r.WrittenArguments(), origin.Attribute):
		ref, _ := module.PathRef(e)
		if ref.Address != r.Address || len(ref.Attribute()) == 0 {
			return unknown
		}
		return s.in(set, r.Get(origin.Attribute), ref.Attribute()[1:])
	case r.Kind == "resource" && !slices.Contains(knownEarly, r.Address.Type):
		return e
	}
	// A data source is read at apply if what it waits for is about to change.
	for ref := range r.References() {
		if r.Kind == "data" && ref.Address.IsResource() && (ref.Arg.Name == "depends_on" || s.in(set, ref.Expr, nil).Exists()) {
			return e
		}
	}
	return unknown
}

// knownEarly are the types whose provider may fill in their attributes in the plan.
var knownEarly = []string{"time_offset", "time_static"}

// behind follows a reference to what gives it its value.
func (s search) behind(set *analysis.Set, ref module.Ref, steps []syntax.Step) (unknown syntax.Expr) {
	switch address := ref.Address; {
	case address.Kind == addr.KindLocal:
		return s.in(set, set.Module.LocalValue(address.Name), steps)
	case address == addr.EachValue:
		if owner := set.Module.Owner(ref.Arg.Block.Top()); owner != nil {
			return s.in(set, owner.Get("for_each"), slices.Concat([]syntax.Step{{Bracket: true}}, steps))
		}
	case address.Kind == addr.KindVariable:
		for _, call := range set.Deployments.Calls(set.Module.Dir) {
			if unknown = s.in(set.In(call.Caller), call.Get(address.Name), steps); unknown.Exists() {
				break
			}
		}
	case address.Kind == addr.KindModule:
		steps = module.Ref{Rest: steps}.Attribute()
		if callee := set.Deployments.Callee(set.Module, address); callee != nil && len(steps) > 0 {
			if output := callee.Lookup(addr.Output(steps[0].Name)); output != nil {
				return s.in(set.In(callee), output.Get("value"), steps[1:])
			}
		}
	case address.IsResource() || address.Kind == addr.KindData:
		if steps = (module.Ref{Rest: steps}).Attribute(); len(steps) > 0 && steps[0].Name != "" {
			return s.inResource(set, ref.Expr, analysis.Origin{Address: address, Attribute: steps[0].Name})
		}
	}
	return unknown
}
