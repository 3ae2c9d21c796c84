package analysis

import (
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// IsDeprecated reports whether a value is made from an attribute, a variable or an output that is declared deprecated.
func (s *Set) IsDeprecated(e syntax.Expr) bool { return s.deprecated.Of(s.Flow.Value(e)) }

func (s *Set) deprecatedRule(v flow.Value) bool {
	source := v.Source()
	if source.Kind == flow.Attribute && schema.ComputationOf(source.Address).Results == nil { // the others hand their arguments on
		return source.Schema().IsDeprecated
	}
	return source.Decl != nil && source.Decl.Get("deprecated").Exists() || first(&s.deprecated, inputsOf(v, source))
}
