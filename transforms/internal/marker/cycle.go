package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Cycle describes how a value depends on r itself, or returns "".
func Cycle(p *rewrite.Pass, r *module.Decl, value syntax.Expr) string {
	if chain := chainBack(p, r, value); chain != nil {
		return describe(r, addr.Strings(chain))
	}
	return describe(r, chainThroughCaller(p, r, value))
}

// CertainCycle leaves out the chains through a module call, of whose arguments
// an output may need only some.
func CertainCycle(p *rewrite.Pass, r *module.Decl, value syntax.Expr) string {
	if len(p.Flow.Uses(r.Address)) == 0 {
		return ""
	}
	chain := chainBack(p, r, value)
	if slices.ContainsFunc(chain, func(address addr.Address) bool { return address.Kind == addr.KindModule }) {
		return ""
	}
	return describe(r, addr.Strings(chain))
}

func chainBack(p *rewrite.Pass, r *module.Decl, value syntax.Expr) []addr.Address {
	for ref := range module.References(value) {
		if ref.Address == addr.Self {
			return []addr.Address{addr.Self}
		}
	}
	// A value in r's own block makes a cycle that is already there to be found.
	if p.Module.File(value.File().Path) != nil && !p.Flow.LeadsToCycle(r.Address) {
		return nil
	}
	return p.Flow.Chain(value, r.Address)
}

// chainThroughCaller finds a variable that a caller sets to an output that depends on r.
func chainThroughCaller(p *rewrite.Pass, r *module.Decl, value syntax.Expr) []string {
	for e := range p.Flow.Expand(value) {
		variable, _ := module.RefAt(e)
		if variable.Address.Kind != addr.KindVariable {
			continue
		}
		var outputs []addr.Address
		for _, call := range p.Flow.Callers() {
			for passed := range p.Flow.About(call.Scope).Expand(call.Get(variable.Address.Name)) {
				if ref, _ := module.PathRef(passed); ref.Address == call.Address && len(ref.Attribute()) > 0 {
					outputs = append(outputs, addr.Output(ref.Attribute()[0].Name))
				}
			}
		}
		for _, address := range outputs {
			if output := p.Module.Lookup(address); output != nil {
				if chain := p.Flow.Chain(output.Get("value"), r.Address); chain != nil {
					return append([]string{variable.Address.String(), "a caller", address.String()}, addr.Strings(chain)...)
				}
			}
		}
	}
	return nil
}

func describe(r *module.Decl, chain []string) string {
	const shown = 6
	if chain == nil {
		return ""
	}
	if len(chain) > shown {
		chain = slices.Concat(chain[:shown/2], []string{"…"}, chain[len(chain)-shown/2:])
	}
	return "watching it would make a cycle, " + r.Address.String() + " -> " + strings.Join(chain, " -> ") + "; watch the inputs that the value is made from instead"
}
