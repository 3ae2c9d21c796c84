package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Volatility says which values change in a plan though nobody has changed the
// code or its inputs: those that come from timestamp(), uuid() and their like.
type Volatility struct {
	m   *module.Module
	set *Set

	countsReads bool
	withReads   *Volatility

	mayChange           cache[addr.Address, bool]
	source, sourceBelow memo.Value[bool]
	certain             cache[addr.Address, change]
}

// WithReads also counts the data sources that give another result at each read.
// Their values are known in the plan, but replace what they trigger all the same.
func (v *Volatility) WithReads() *Volatility {
	if v.withReads == nil {
		v.withReads = &Volatility{m: v.m, set: v.set, countsReads: true}
	}
	return v.withReads
}

func (v *Volatility) in(m *module.Module) *Volatility {
	if v.countsReads {
		return v.set.In(m).Volatility.WithReads()
	}
	return v.set.In(m).Volatility
}

// change is how a value is sure to differ in every plan.
type change int

const (
	notSure     change = iota
	knownInPlan        // as plantimestamp() is: a function of it may well stay the same
	unknownInPlan
)

var clocks = []string{"timestamp", "plantimestamp", "uuid", "bcrypt"}

// IsClock reports whether an expression is a call of a function whose result differs in every run.
func IsClock(e syntax.Expr) bool {
	function, _ := e.Call()
	return e == e.Inner() && slices.Contains(clocks, function)
}

// passUnknownOn return an unknown value whenever an argument is one.
var passUnknownOn = strings.Fields("base64encode base64sha256 format formatdate lower md5 replace sha1 sha256 sha512 substr timeadd tostring trimspace upper")

// AlwaysChanges reports whether a string is sure to differ in every plan.
func (v *Volatility) AlwaysChanges(e syntax.Expr) bool { return v.changeOf(e) != notSure }

func (v *Volatility) changeOf(e syntax.Expr) (worst change) {
	e = e.Inner()
	name, _ := e.Call()
	_, isTemplate := e.Node.(*hclsyntax.TemplateExpr)
	switch ref, _ := module.RefAt(e); {
	case name == "plantimestamp":
		return knownInPlan
	case IsClock(e):
		return unknownInPlan
	case isTemplate, slices.Contains(passUnknownOn, name):
		for _, child := range e.Children() {
			worst = max(worst, v.changeOf(child))
		}
		if !isTemplate && worst == knownInPlan {
			return notSure
		}
	case ref.Address.Kind == addr.KindLocal && len(ref.Rest) == 0:
		return v.certain.get(ref.Address, notSure, func() change { return v.changeOf(v.m.LocalValue(ref.Address.Name)) })
	}
	return worst
}

// MayChange reports whether anything in sight can make a value differ from one plan to the next.
func (v *Volatility) MayChange(e syntax.Expr) bool {
	for inner := range e.All() {
		if ref, isRef := module.RefAt(inner); IsClock(inner) || v.rendersClock(inner) || isRef && v.referenceMayChange(ref) {
			return true
		}
	}
	return false
}

func (v *Volatility) referenceMayChange(ref module.Ref) bool {
	if ref.Address == addr.EachValue {
		value, _ := v.set.Flow.standsFor(ref)
		return ref.Arg.Name != "for_each" && v.MayChange(value)
	}
	if callee := v.set.Deployments.Callee(v.m, ref.Address); callee != nil {
		// Following every output of a large root would parse all of it.
		if !v.in(callee).hasSourceBelow() && !v.addressMayChange(ref.Address) {
			return false
		}
		if output := outputOf(callee, v.m, ref); output != nil {
			return v.in(callee).addressMayChange(output.Address)
		}
		// What waits for a whole module waits for all in it, and not only for its outputs.
		return ref.Arg.Name == "depends_on" || slices.ContainsFunc(callee.Owners(callee.Blocks("output")), func(output *module.Decl) bool {
			return v.in(callee).addressMayChange(output.Address)
		})
	}
	return v.addressMayChange(ref.Address)
}

func (v *Volatility) addressMayChange(address addr.Address) bool {
	return v.mayChange.get(address, false, func() bool {
		switch address.Kind {
		case addr.KindLocal:
			return v.MayChange(v.m.LocalValue(address.Name))
		case addr.KindVariable:
			return slices.ContainsFunc(v.set.Deployments.Calls(v.m.Dir), func(call deployment.Call) bool {
				return v.in(call.Caller).MayChange(call.Get(address.Name))
			})
		}
		d := v.m.Lookup(address)
		return d != nil && (v.changesByItself(address) || v.BlockMayChange(d) || address.Kind == addr.KindData && v.callerPutsOffReads())
	})
}

// BlockMayChange reports whether any plan may replace or update a resource, or put off the read of a data source.
func (v *Volatility) BlockMayChange(d *module.Decl) bool {
	for _, b := range d.All {
		for arg := range b.AllArgs() {
			name := arg.Name
			for inner := arg.Block; inner.Parent != nil; inner = inner.Parent {
				name = inner.Kind
			}
			isRead := arg.Name == "replace_triggered_by" || name == "depends_on" && (d.Kind == "data" || d.Kind == "module") || !module.IsMetaArgument(name) && !d.Ignores(name)
			if isRead && v.MayChange(arg.Value) {
				return true
			}
		}
	}
	return false
}
