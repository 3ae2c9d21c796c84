package analysis

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Volatility says which values change in a plan though nobody has changed the
// code or its inputs: those that come from timestamp(), uuid() and their like.
type Volatility struct {
	set         *Set
	countsReads bool
	withReads   *Volatility
	sources     *deployment.CallerSearch

	values          flow.Fold[flow.Value, bool]
	blocks, reaches flow.Fold[flow.Object, bool]
	certain         flow.Fold[flow.Value, change]
}

type volatileAnswers struct {
	values, blocks, reaches sync.Map
	sources                 deployment.CallerSearch
}

func newVolatility(s *Set, shared *volatileAnswers) *Volatility {
	v := &Volatility{set: s, sources: &shared.sources}
	v.values, v.blocks, v.reaches = foldOf(s, v.valueRule, &shared.values), foldOf(s, v.blockRule, &shared.blocks), foldOf(s, v.reachRule, &shared.reaches)
	v.certain = foldOf(s, v.certainRule, nil)
	return v
}

// WithReads also counts the data sources that give another result at each read.
// Their values are known in the plan, but replace what they trigger all the same.
func (v *Volatility) WithReads() *Volatility {
	if v.withReads == nil {
		v.withReads = newVolatility(v.set, &v.set.shared.volatileWithReads)
		v.withReads.countsReads = true
	}
	return v.withReads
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

func callsClock(template string) bool {
	return slices.ContainsFunc(clocks, func(clock string) bool { return strings.Contains(template, clock+"(") })
}

// passUnknownOn return an unknown value whenever an argument is one.
var passUnknownOn = strings.Fields("base64encode base64sha256 format formatdate lower md5 replace sha1 sha256 sha512 substr timeadd tostring trimspace upper")

// AlwaysChanges reports whether a string is sure to differ in every plan.
func (v *Volatility) AlwaysChanges(e syntax.Expr) bool {
	return v.certain.Of(v.set.Flow.Value(e)) != notSure
}

func (v *Volatility) certainRule(value flow.Value) (worst change) {
	e := v.set.Flow.Definition(value.Expr)
	name, _ := e.Call()
	switch _, isTemplate := e.Node.(*hclsyntax.TemplateExpr); {
	case name == "plantimestamp":
		return knownInPlan
	case IsClock(e):
		return unknownInPlan
	case isTemplate, slices.Contains(passUnknownOn, name):
		for _, operand := range value.Scope.Value(e).Operands() {
			worst = max(worst, v.certain.Of(operand))
		}
		if !isTemplate && worst == knownInPlan {
			return notSure
		}
	}
	return worst
}

// MayChange reports whether anything in sight can make a value differ from one plan to the next.
func (v *Volatility) MayChange(e syntax.Expr) bool { return v.values.Of(v.set.Flow.Value(e)) }

func (v *Volatility) valueRule(value flow.Value) bool {
	switch source := value.Source(); {
	case IsClock(value.Inner()), v.set.Constants.templateHolds(value, callsClock):
		return true
	case source.Address.Exists() && !v.reaches.Of(source.Object) && source.Address != addr.EachValue:
		return false
	case source.Kind == flow.Attribute, source.Kind == flow.Lost:
		return v.blocks.Of(source.Object)
	case source.Kind == flow.Output && value.Arg.Name == "depends_on": // it waits for all in the module, and not only for its outputs
		return v.hasSourceBelow(source.Object) || v.blocks.Of(source.Object)
	default:
		return first(&v.values, inputsOf(value, source))
	}
}

// BlockMayChange reports whether any plan may replace or update a resource, or put off the read of a data source.
func (v *Volatility) BlockMayChange(d *module.Decl) bool {
	return v.blocks.Of(flow.Object{Scope: v.set.Flow.Scope, Address: d.Address})
}

// blockRule takes the zero address for the whole scope, whose data sources are all put off if a call above waits for a change.
func (v *Volatility) blockRule(o flow.Object) bool {
	if !o.Address.Exists() {
		return slices.ContainsFunc(o.Scope.Callers(), func(call flow.Call) bool {
			return v.values.Of(call.Scope.Value(call.Get("depends_on"))) || v.blocks.Of(flow.Object{Scope: call.Scope})
		})
	}
	d := o.Scope.Module.Lookup(o.Address)
	if d == nil {
		return false
	}
	for _, b := range d.All {
		for arg := range b.AllArgs() {
			name := flow.SettingName(arg)
			isRead := arg.Name == "replace_triggered_by" || name == "depends_on" && (d.Kind == "data" || d.Kind == "module") || !module.IsMetaArgument(name) && !d.Ignores(name)
			if isRead && v.values.Of(o.Scope.Value(arg.Value)) {
				return true
			}
		}
	}
	return v.changesByItself(o.Address) || o.Address.Kind == addr.KindData && v.blocks.Of(flow.Object{Scope: o.Scope})
}

// freshAtEachRead matches the data sources that run a program, fetch a page or issue a credential.
var freshAtEachRead = regexp.MustCompile(`^(external|http|null_data_source|google_client_config|aws_lambda_invocation)$|_(token|auth|credentials|sas|jwt|signed_url)$`)

// rotating is replaced when its time is up, which may be in any plan.
const rotating = "time_rotating"

func (v *Volatility) changesByItself(address addr.Address) bool {
	return address.IsResourceOf(rotating) || v.countsReads && address.Kind == addr.KindData && freshAtEachRead.MatchString(address.Type)
}

// reachRule says from the index alone whether a source of change may lie behind an object. Where none does, nothing is parsed.
func (v *Volatility) reachRule(o flow.Object) bool {
	m := o.Scope.Module
	if v.changesByItself(o.Address) || m.MayCallIn(o.Address, clocks...) || m.MayCallIn(o.Address, "templatefile") || v.hasSourceBelow(o) {
		return true
	}
	return first(&v.reaches, o.MayNeed())
}

// hasSourceBelow reports whether the text of a called module, or of one below it, holds a source of change.
func (v *Volatility) hasSourceBelow(call flow.Object) bool {
	dir := v.set.Deployments.CalleeDir(call.Scope.Module, call.Address)
	return dir != "" && v.set.Deployments.SearchBelow(v.sources, dir, func(m *module.Module) bool {
		return slices.ContainsFunc(clocks, m.MayCall) || len(m.FilesWith(rotating)) > 0 || v.rendersClock(call.Scope.In(m)) ||
			v.countsReads && slices.ContainsFunc(m.Sections("data"), func(s *syntax.Section) bool { return len(s.Head) < 2 || freshAtEachRead.MatchString(s.Head[1]) })
	}) != nil
}

func (v *Volatility) rendersClock(in *flow.Scope) bool {
	for _, b := range in.Module.BlocksCalling("templatefile") {
		for arg := range b.AllArgs() {
			for e := range arg.Value.All() {
				if v.set.Constants.templateHolds(in.Value(e), callsClock) {
					return true
				}
			}
		}
	}
	return false
}
