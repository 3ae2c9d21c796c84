package tolocal

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// likelihood is how much speaks for a value being sensitive.
type likelihood int

const (
	never    likelihood = iota
	unseen              // only a caller that tfmend cannot see could make it so
	possible            // it comes from a provider or a remote module
	known               // in at least one call of the module
)

// secret is the part of a value that is the most likely to be sensitive.
type secret struct {
	likelihood
	name string
}

func (s secret) or(other secret) secret {
	if other.likelihood > s.likelihood {
		return other
	}
	return s
}

// through names a secret after the attribute that passes it on. One that rests on a caller keeps its variable's name.
func (s secret) through(name string) secret {
	if s.likelihood > unseen {
		s.name = name
	}
	return s
}

// secretFinder goes further than the Sensitivity analysis, which only tells
// what is certain: into callers, local modules and other data sources that become locals.
type secretFinder map[hclsyntax.Expression]secret

func (f secretFinder) in(set *analysis.Set, values ...syntax.Expr) (found secret) {
	for _, e := range values {
		e = e.Inner()
		if _, isSeen := f[e.Node]; !isSeen && e.Exists() {
			f[e.Node] = secret{} // ends a cycle
			f[e.Node] = f.search(set, e)
		}
		found = found.or(f[e.Node])
	}
	return found
}

func (f secretFinder) search(set *analysis.Set, e syntax.Expr) secret {
	name, _ := e.Call()
	ref, isRef := module.PathRef(e)
	switch {
	case name == "nonsensitive":
		return secret{}
	case name == "sensitive":
		return secret{known, "a value in sensitive()"}
	case isRef:
		found := f.inReference(set, ref)
		for _, step := range ref.Rest {
			found = found.or(f.in(set, step.Computed))
		}
		return found
	}
	if origin := set.Flow.OriginOf(e); origin.Attribute != "" && name == "" { // such as a splat
		return f.inAttribute(set, e, origin.Address, origin.Attribute)
	}
	return f.in(set, e.Children()...)
}

func (f secretFinder) inReference(set *analysis.Set, ref module.Ref) secret {
	m := set.Module
	switch ref.Address.Kind {
	case addr.KindLocal:
		value := m.LocalValue(ref.Address.Name)
		for _, step := range ref.Rest {
			if !value.Field(step.Name).Exists() || step.Name == "" {
				break
			}
			value = value.Field(step.Name)
		}
		return f.in(set, value)
	case addr.KindBuiltIn:
		if owner := m.Owner(ref.Arg.Block.Top()); owner != nil && ref.Address == addr.EachValue {
			return f.in(set, owner.Get("for_each"))
		}
		return secret{}
	case addr.KindVariable:
		return f.inVariable(set, ref.Address)
	}
	attribute := ""
	if steps := ref.Attribute(); len(steps) > 0 {
		attribute = steps[0].Name
	}
	return f.inAttribute(set, ref.Expr, ref.Address, attribute)
}

func (f secretFinder) inVariable(set *analysis.Set, address addr.Address) (found secret) {
	m := set.Module
	if variable := m.Lookup(address); variable != nil && variable.Get("sensitive").Is(true) {
		return secret{known, address.String()}
	}
	calls := set.Deployments.Calls(m.Dir)
	if !m.HasBackend() && (len(calls) > 0 || !set.Deployments.IsInUse(deployment.At(m.Dir))) {
		found.likelihood = unseen
	}
	for _, call := range calls {
		found = found.or(f.in(set.In(call.Caller), call.Get(address.Name)))
	}
	return secret{found.likelihood, address.String()}
}

func (f secretFinder) inAttribute(set *analysis.Set, e syntax.Expr, address addr.Address, attribute string) secret {
	name := strings.TrimSuffix(address.String()+"."+attribute, ".")
	d, callee := set.Module.Lookup(address), set.Deployments.Callee(set.Module, address)
	switch {
	case d == nil:
		return secret{possible, name}
	case isComputedFromInputs(address, attribute):
		// Once it is a local, its result is as sensitive as its inputs.
		return f.inArguments(set, d.Block)
	case set.Sensitivity.Of(e) == analysis.Sensitive:
		return secret{known, name}
	case callee != nil && callee.Lookup(addr.Output(attribute)) != nil:
		return f.in(set.In(callee), callee.Lookup(addr.Output(attribute)).Get("value")).through(name)
	case address.Type == "terraform_data" && attribute == "output":
		return f.in(set, d.Get("input")).through(name)
	}
	written := f.in(set, d.Get(attribute)).through(name)
	if address.Kind != addr.KindModule && (isIdentifier(attribute) || address.Type == "null_resource" || address.Type == "terraform_data") {
		return written
	}
	return written.or(secret{possible, name})
}

func (f secretFinder) inArguments(set *analysis.Set, b *syntax.Block) (found secret) {
	for arg := range b.AllArgs() {
		if !arg.IsStatic() {
			found = found.or(f.in(set, arg.Value))
		}
	}
	return found
}

func isComputedFromInputs(address addr.Address, attribute string) bool {
	return address.Kind == addr.KindData && (address.Type == "template_file" && (attribute == "rendered" || attribute == "id") ||
		address.Type == "null_data_source" && attribute == "outputs")
}

// isIdentifier holds for the attributes that name an object, which no provider hides.
func isIdentifier(attribute string) bool {
	return slices.Contains([]string{"id", "arn", "name", "bucket", "account_id", "region", "public_ip", "private_ip", "dns_name"}, attribute)
}
