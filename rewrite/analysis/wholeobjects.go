package analysis

import (
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// HoldsResource reports whether a value may hold a whole resource, data source
// or module, with whatever secrets are in it.
func (s *Set) HoldsResource(e syntax.Expr) bool { return s.holds.Of(s.Flow.Value(e)) }

func (s *Set) holdsRule(v flow.Value) bool {
	switch source := v.Source(); {
	case source.Kind == flow.Attribute, source.Address.Kind == addr.KindModule && source.Kind != flow.BuiltIn:
		return source.Name == ""
	case source.Kind == flow.Passed, source.Kind == flow.Computed && v.Path.IsEmpty() && !IsDigest(v.Expr):
		return first(&s.holds, source.Parts())
	}
	return false
}
