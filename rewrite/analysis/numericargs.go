package analysis

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// numericUseOfArg follows a value out of the argument that it is given to.
func (f *Flow) numericUseOfArg(arg *syntax.Arg, under []string) syntax.Expr {
	switch b := arg.Block; {
	case b.Parent != nil:
	case arg.Name == "count" && b.Kind != "locals":
		return arg.Value
	case b.Kind == "locals":
		return f.numericUseOf(addr.Local(arg.Name), under)
	case arg.Name == "for_each":
		return f.numericUseOfEach(b, under)
	case (b.Kind == "resource" || b.Kind == "data") && !module.IsMetaArgument(arg.Name):
		return f.numericUseOfSetting(arg, under)
	case b.Kind == "output" && arg.Name == "value" && len(b.Labels) == 1:
		for _, call := range f.set.Deployments.Calls(f.m.Dir) {
			if use := f.set.In(call.Caller).Flow.numericUseOf(call.Address, append([]string{b.Labels[0]}, under[:min(len(under), maxUnder)]...)); use.Exists() {
				return use
			}
		}
	case b.Kind == "module":
		callee, variable := f.set.Deployments.Callee(f.m, module.AddressOf(b)), addr.Variable(arg.Name)
		if callee == nil || callee.Lookup(variable) == nil {
			break
		}
		t := f.set.In(callee).Types.variableType(variable)
		for _, name := range under {
			t = t.Step(syntax.Step{Name: name})
		}
		if t.Kind == Number || t.Element().Kind == Number {
			return arg.Value
		}
		return f.set.In(callee).Flow.numericUseOf(variable, under)
	}
	return syntax.Expr{}
}

func (f *Flow) numericUseOf(address addr.Address, under []string) syntax.Expr {
	return f.numericUses.get(numericUsesQuestion{address, strings.Join(under, ".")}, syntax.Expr{}, func() syntax.Expr {
		for _, ref := range f.m.Uses(address) {
			if use := f.numericUseAfter(ref.Expr, ref.Rest, under); use.Exists() {
				return use
			}
		}
		return syntax.Expr{}
	})
}

type numericUsesQuestion struct {
	address addr.Address
	under   string
}

// numericUseOfSetting allows for an argument that others read back as an attribute.
func (f *Flow) numericUseOfSetting(arg *syntax.Arg, under []string) syntax.Expr {
	if under == nil && slices.Contains(numberSettings, arg.Name) {
		return arg.Value
	}
	address, attributes := module.AddressOf(arg.Block), []string{arg.Name}
	if address.Type == "terraform_data" && arg.Name == "input" {
		attributes = append(attributes, "output")
	}
	for _, attribute := range attributes {
		if use := f.numericUseOf(address, append([]string{attribute}, under[:min(len(under), maxUnder)]...)); use.Exists() {
			return use
		}
	}
	return syntax.Expr{}
}

func (f *Flow) numericUseOfEach(b *syntax.Block, under []string) syntax.Expr {
	if _, isLiteral := b.Get("for_each").Object(); isLiteral && len(under) > 0 {
		under = under[1:] // the instance's key
	}
	for ref := range module.BlockReferences(b) {
		if ref.Address != addr.EachValue || ref.Arg.Name == "for_each" && ref.Arg.Block == b {
			continue
		}
		if use := f.numericUseAfter(ref.Expr, ref.Rest, under); use.Exists() {
			return use
		}
	}
	return syntax.Expr{}
}
