package marker

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Cycle describes how a value depends on r itself, or returns "".
func Cycle(m *module.Module, r *module.Decl, value syntax.Expr) string {
	if chain := chainBack(m, r, value); chain != nil {
		return describe(r, chain)
	}
	return describe(r, chainThroughCaller(m, r, value))
}

// CertainCycle leaves out the chains through a module call, of whose arguments
// an output may need only some.
func CertainCycle(m *module.Module, r *module.Decl, value syntax.Expr) string {
	if len(m.Uses(r.Address)) == 0 {
		return ""
	}
	chain := chainBack(m, r, value)
	if slices.ContainsFunc(chain, func(address string) bool { return strings.HasPrefix(address, "module.") }) {
		return ""
	}
	return describe(r, chain)
}

func chainBack(m *module.Module, r *module.Decl, value syntax.Expr) []string {
	for ref := range module.References(value) {
		if ref.Address == "self" {
			return []string{"self"}
		}
	}
	// A value in r's own block makes a cycle that is already there to be found.
	if m.File(value.File().Path) != nil && !m.LeadsToCycle(r.Address) {
		return nil
	}
	return m.Chain(value, r.Address)
}

// chainThroughCaller finds a variable that a caller sets to an output that depends on r.
func chainThroughCaller(m *module.Module, r *module.Decl, value syntax.Expr) []string {
	for e := range m.Expand(value) {
		variable, _ := module.RefAt(e)
		if variable.Root() != "var" {
			continue
		}
		var outputs []string
		m.EachCall(func(caller *module.Module, call *module.Decl) {
			for passed := range caller.Expand(call.Get(variable.Name())) {
				if ref, _ := module.PathRef(passed); ref.Address == call.Address && len(ref.Attribute()) > 0 {
					outputs = append(outputs, "output."+ref.Attribute()[0].Name)
				}
			}
		})
		for _, address := range outputs {
			if output := m.Lookup(address); output != nil {
				if chain := m.Chain(output.Get("value"), r.Address); chain != nil {
					return append([]string{variable.Address, "a caller", address}, chain...)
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
	return "watching it would make a cycle, " + r.Address + " -> " + strings.Join(chain, " -> ") + "; watch the inputs that the value is made from instead"
}
