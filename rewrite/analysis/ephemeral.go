package analysis

import (
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

func (s *Sensitivity) isEphemeralOutput(ref module.Ref) bool {
	if callee := s.set.Deployments.Callee(s.m, ref.Address); callee != nil {
		output := outputOf(callee, s.m, ref)
		return output != nil && output.Get("ephemeral").Is(true)
	}
	return false
}

// EphemeralIn returns the ephemeral variable, resource or output that an
// expression's value comes from, if any.
func (s *Sensitivity) EphemeralIn(e syntax.Expr) addr.Address {
	if name, _ := e.Call(); name == "ephemeralasnull" {
		return addr.Address{}
	}
	ref, isRef := module.PathRef(e)
	switch {
	case !isRef:
	case ref.Address.Kind == addr.KindEphemeral, ref.Address.IsBuiltIn("terraform") && ref.Address.Name == "applying", ref.Address.Kind == addr.KindModule && s.isEphemeralOutput(ref):
		return ref.Address
	case ref.Address.Kind == addr.KindVariable:
		if variable := s.m.Lookup(ref.Address); variable != nil && variable.Get("ephemeral").Is(true) {
			return ref.Address
		}
	case ref.Address.Kind == addr.KindLocal:
		source := s.ephemeral.get(ref.Address, addr.Address{}, func() addr.Address { return s.EphemeralIn(s.m.LocalValue(ref.Address.Name)) })
		if source.Exists() {
			return source
		}
	}
	for _, child := range e.Inner().Children() {
		if source := s.EphemeralIn(child); source.Exists() {
			return source
		}
	}
	return addr.Address{}
}
