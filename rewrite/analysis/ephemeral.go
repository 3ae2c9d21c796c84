package analysis

import (
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// EphemeralIn returns the ephemeral variable, resource or output that an expression's value comes from, if any.
func (s *Set) EphemeralIn(e syntax.Expr) addr.Address { return s.ephemeral.Of(s.Flow.Value(e)) }

// ephemeralRule ends at a variable or an output, which must say so itself.
func (s *Set) ephemeralRule(v flow.Value) addr.Address {
	source := v.Source()
	function, _ := v.Call()
	switch address := source.Address; {
	case function == "ephemeralasnull":
	case source.Kind == flow.Computed, source.Kind == flow.Passed:
		return first(&s.ephemeral, inputsOf(v, source))
	case address.Kind == addr.KindEphemeral, address.IsBuiltIn("terraform") && address.Name == "applying",
		source.Kind != flow.Attribute && source.Decl != nil && source.Decl.Get("ephemeral").Is(true):
		return address
	}
	return addr.Address{}
}
