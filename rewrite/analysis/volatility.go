package analysis

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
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

	values, unmarked flow.Fold[flow.Value, bool]
	blocks           flow.Fold[flow.Object, bool]
	certain          flow.Fold[flow.Value, change]
}

func newVolatility(s *Set, shared *sync.Map) *Volatility {
	v := &Volatility{set: s}
	v.values, v.blocks = foldOf(s, v.valueRule, shared), foldOf(s, v.blockRule, shared)
	v.certain, v.unmarked = foldOf(s, v.certainRule, nil), foldOf(s, v.unmarkedRule, nil)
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
	case source.Kind == flow.Lost && value.Arg.Name != "depends_on" && source.Scope.Callee(source.Address) != nil:
		return v.anyMayChange(source.Scope.Callee(source.Address), "output")
	case source.Kind == flow.Attribute, source.Kind == flow.Lost, source.Kind == flow.Output && value.Arg.Name == "depends_on":
		return v.blocks.Of(source.Object)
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
	for _, arg := range d.Arguments() {
		name := flow.SettingName(arg)
		isRead := arg.Name == "replace_triggered_by" || name == "depends_on" && (d.Kind == "data" || d.Kind == "module") || !module.IsMetaArgument(name) && !d.Ignores(name)
		if isRead && v.values.Of(o.Scope.Value(arg.Value)) {
			return true
		}
	}
	if callee := o.Scope.Callee(o.Address); callee != nil { // what waits for a module waits for all in it
		return v.anyMayChange(callee, "resource") || v.anyMayChange(callee, "data") || v.anyMayChange(callee, "module")
	}
	return v.changesByItself(o.Address) || o.Address.Kind == addr.KindData && v.blocks.Of(flow.Object{Scope: o.Scope})
}

func (v *Volatility) anyMayChange(in *flow.Scope, kind string) bool {
	return slices.ContainsFunc(in.Module.Declared(kind), func(address addr.Address) bool { return v.blocks.Of(flow.Object{Scope: in, Address: address}) })
}

// freshAtEachRead matches the data sources that run a program, fetch a page or issue a credential.
var freshAtEachRead = regexp.MustCompile(`^(external|http|null_data_source|google_client_config|aws_lambda_invocation)$|_(token|auth|credentials|sas|jwt|signed_url)$`)

// rotating is replaced when its time is up, which may be in any plan.
const rotating = "time_rotating"

func (v *Volatility) changesByItself(address addr.Address) bool {
	return address.IsResourceOf(rotating) || v.countsReads && address.Kind == addr.KindData && freshAtEachRead.MatchString(address.Type)
}

// MayLoseMark reports whether a secret that may change passes through something that returns a bare
// unknown value when a part of it is unknown. Templates, conditionals and most functions keep the mark.
func (v *Volatility) MayLoseMark(e syntax.Expr) bool { return v.unmarked.Of(v.set.Flow.Value(e)) }

func (v *Volatility) unmarkedRule(value flow.Value) bool {
	source := value.Source()
	function, _ := value.Call()
	// What a provider's schema marks is bare while its resource is about to be replaced.
	isRisky := source.Address.IsResource() && source.Address.Type != "null_resource" && source.Address.Type != "terraform_data" ||
		source.Kind == flow.Variable || source.Address.Kind == addr.KindModule || slices.Contains([]string{"try", "lookup", "element", "coalesce", "one"}, function)
	switch value.Inner().Node.(type) {
	case *hclsyntax.IndexExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr, *hclsyntax.RelativeTraversalExpr:
		isRisky = true
	}
	if isRisky && v.set.Sensitivity.fold.Of(value).Level != NotSensitive && v.values.Of(value) {
		return true
	}
	return (source.Kind == flow.Computed || source.Kind == flow.Passed) && first(&v.unmarked, inputsOf(value, source))
}
