package analysis

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsApplyTimeCall reports whether an expression calls a function whose result no plan knows.
func IsApplyTimeCall(e syntax.Expr) bool {
	name, _ := e.Call()
	return IsClock(e) && name != "plantimestamp"
}

// UnknownInPlan returns a part of a value that can be unknown at plan time, or none.
// It may lie in another module. It names only what it is sure of.
func (s *Set) UnknownInPlan(e syntax.Expr) syntax.Expr { return s.unknowns.Of(s.Flow.Value(e)) }

func (s *Set) unknownRule(v flow.Value) (unknown syntax.Expr) {
	source := v.Source()
	switch function, _ := v.Call(); {
	case IsApplyTimeCall(v.Inner()):
		return v.Inner()
	case source.Kind == flow.Attribute:
		return s.unknownAttribute(v, source)
	case source.Kind == flow.Computed && !v.Path.IsEmpty():
		return unknown
	case function == "jsonencode" || function == "yamlencode":
		for _, operand := range v.Operands() {
			if origin := s.Flow.About(v.Scope).OriginOf(operand.Expr); origin.Address.IsResource() && origin.Attribute == "" {
				return s.unknownAttribute(operand, flow.Source{Object: flow.Object{Scope: v.Scope, Address: origin.Address}, Decl: v.Scope.Module.Lookup(origin.Address), Name: "id"})
			}
		}
	case !v.Path.IsEmpty():
		return first(&s.unknowns, source.Parts())
	}
	unknown = first(&s.unknowns, source.Inputs())
	// What is named is the read of the attribute, and not the instances that it is taken from.
	in := s.Flow.About(v.Scope)
	if read := in.OriginOf(v.Expr); unknown.Exists() && read.Attribute != "" && (unknown.Arg == v.Arg || in.OriginOf(unknown) == flow.Origin{Address: read.Address}) {
		return v.Inner()
	}
	return unknown
}

// knownEarly are the types whose provider may fill in their attributes in the plan.
var knownEarly = []string{"time_offset", "time_static"}

// unknownAttribute takes an attribute that the block does not set for the provider's to compute.
func (s *Set) unknownAttribute(v flow.Value, source flow.Source) (unknown syntax.Expr) {
	d := source.Decl
	switch {
	case d == nil || source.Name == "" || d.Ignores(source.Name):
		return unknown
	case d.Get(source.Name).Exists():
		return first(&s.unknowns, source.Parts())
	case slices.Contains(d.WrittenArguments(), source.Name):
		return unknown
	case d.Address.IsResource() && !slices.Contains(knownEarly, d.Address.Type):
		return v.Inner()
	}
	// A data source is read at apply if what it waits for is about to change.
	for ref := range d.References() {
		if d.Address.Kind == addr.KindData && ref.Address.IsResource() && (ref.Arg.Name == "depends_on" || s.unknowns.Of(source.Scope.Value(ref.Expr)).Exists()) {
			return v.Inner()
		}
	}
	return unknown
}
