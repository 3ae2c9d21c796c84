package analysis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Timing says when a value is known: in validation, in the plan or only in the
// apply. It also says what would act too soon on a value that came to be known earlier.
type Timing struct {
	set *Set

	validated flow.Fold[flow.Value, bool]
	late      flow.Fold[flow.Value, Late]
	hasty     flow.Fold[flow.Value, Hasty]
}

func newTiming(s *Set) *Timing {
	t := &Timing{set: s}
	t.validated, t.late, t.hasty = foldOf(s, t.validatedRule, nil), foldOf(s, t.lateRule, &s.shared.late), foldOf(s, t.hastyRule, &s.shared.hasty)
	return t
}

// MayBeKnownInValidation reports whether a value may be decided by literals, files and the workspace alone.
func (t *Timing) MayBeKnownInValidation(e syntax.Expr) bool {
	return t.validated.Of(t.set.Flow.Value(e))
}

func (t *Timing) validatedRule(v flow.Value) bool {
	source := v.Source()
	isUnknown := func(input flow.Value) bool { return !t.validated.Of(input) }
	function, _ := v.Call()
	operation, _ := v.Inner().Node.(*hclsyntax.BinaryOpExpr)
	switch keys := v.Path.Keys(); {
	case function == "try" && source.Kind == flow.Passed:
		return t.validated.Of(source.Parts()[0])
	case source.Kind == flow.Passed:
		return !slices.ContainsFunc(source.Deciders, isUnknown) && first(&t.validated, source.Parts())
	case source.Kind != flow.Computed:
		return source.Kind == flow.BuiltIn && source.Address.Kind == addr.KindBuiltIn
	case operation != nil && (operation.Op == hclsyntax.OpLogicalAnd || operation.Op == hclsyntax.OpLogicalOr):
		return first(&t.validated, source.Parts())
	case function == "" && len(keys) > 0 && keys[0].Kind == flow.AllKeys: // a list has its length before it has its elements
		return !slices.ContainsFunc(source.Deciders, isUnknown)
	}
	return !slices.ContainsFunc(source.Inputs(), isUnknown)
}

// Late is what may leave a value unknown until the apply. The zero Late is nothing.
type Late struct {
	Name   string // as the value's own module names it
	IsSeen bool   // false if only a caller out of sight could pass such a value
}

// LateIn returns what may leave a value unknown in a plan. Unlike UnknownInPlan, it errs towards yes.
func (t *Timing) LateIn(e syntax.Expr) Late { return t.late.Of(t.set.Flow.Value(e)) }

func (t *Timing) lateRule(v flow.Value) (late Late) {
	source := v.Source()
	inputs := inputsOf(v, source)
	switch {
	case IsApplyTimeCall(v.Inner()):
		return Late{v.Inner().Text(), true}
	case source.Kind == flow.Lost, source.Kind == flow.Attribute && (source.Decl == nil || source.Address.IsResource() && !source.Decl.Get(source.Name).Exists()):
		return Late{source.Address.String(), true}
	case source.Kind == flow.Attribute && !source.Address.IsResource():
		inputs = nil
		for ref := range source.Decl.References() {
			if ref.Address.IsResource() || ref.Arg.Name == "depends_on" {
				return Late{source.Address.String(), true}
			}
			inputs = append(inputs, source.Scope.Value(ref.Expr))
		}
	case source.Kind == flow.Variable && source.Scope.HasUnseenCallers():
		late.Name = source.Address.String()
	}
	for _, input := range inputs {
		if found := t.late.Of(input); found.Name != "" && (late.Name == "" || found.IsSeen && !late.IsSeen) {
			late = found
		}
	}
	if late.Name != "" && source.Decl != nil {
		late.Name = source.Address.String()
	}
	return late
}

// Haste is a way in which something depends on a value being unknown in the plan.
type Haste int

// The ways, of which the later ones are the more certain.
const (
	OutOfSight Haste = iota + 1 // it goes where tfmend cannot see
	Triggers                    // an unknown value replaces a resource
	Reads                       // a file function, a data source or a provider acts as soon as it has the value
)

// Hasty is what depends on that. The zero Hasty is nothing.
type Hasty struct {
	Haste Haste
	Who   string
	File  string
}

// HastyUserOf returns what would act on a value in the plan, or no longer be replaced, if it were known there.
func (t *Timing) HastyUserOf(values ...flow.Value) (worst Hasty) {
	for _, v := range values {
		if worst.Haste < Reads {
			worst = worst.or(t.hasty.Of(v))
		}
	}
	return worst
}

func (h Hasty) or(other Hasty) Hasty {
	if other.Haste > h.Haste {
		return other
	}
	return h
}

// computeOnly are the data sources that read nothing outside, so that it is all one when they are read.
var computeOnly = strings.Fields("aws_iam_policy_document cloudinit_config google_iam_policy null_data_source template_cloudinit_config template_file")

// ReadsOutside reports whether it may matter when a data source is read.
func ReadsOutside(address addr.Address) bool {
	return (address.Kind == addr.KindData || address.Kind == addr.KindEphemeral) && !slices.Contains(computeOnly, address.Type)
}

// ReadsFile reports whether a function looks at the file system.
func ReadsFile(function string) bool {
	return strings.HasPrefix(function, "file") || function == "templatefile"
}

var (
	fileCall = regexp.MustCompile(`[$%]\{[^}]*\bfile\w*\s*\(`)
	// An inline template is escaped, so that the provider evaluates it and not the engine.
	escapedFileCall = regexp.MustCompile(`(?:\$\$|%%)\{[^}]*\bfile\w*\s*\(`)
)

// TemplateReadsFiles reports whether an address is that of a template_file whose own text calls a file function.
func (t *Timing) TemplateReadsFiles(in *flow.Scope, address addr.Address) bool {
	d := in.Module.Lookup(address)
	if d == nil || address != addr.Data("template_file", address.Name) {
		return false
	}
	for v := range t.set.Flow.About(in).ExpandWithInputs(d.Get("template")) {
		function, args := v.Call()
		if _, isString := v.Node.(*hclsyntax.TemplateExpr); isString && escapedFileCall.MatchString(v.Text()) {
			return true
		}
		if function == "file" && len(args) == 1 && slices.ContainsFunc(t.set.Constants.filesAt(v.Scope.Value(args[0])), func(file string) bool {
			text, err := t.set.Deployments.ReadAsset(file)
			return err == nil && fileCall.MatchString(text)
		}) {
			return true
		}
	}
	return false
}

// IsOnlyReplaced reports whether a resource's provider replaces it at any change.
func IsOnlyReplaced(resource addr.Address) bool {
	return slices.Contains([]string{"local", "null", "random"}, resource.Provider())
}

// followerOfChange returns what follows from the change that an unknown argument makes in a resource.
func (t *Timing) followerOfChange(in *flow.Scope, resource addr.Address, argument string) Hasty {
	d, follower := in.Module.Lookup(resource), watcherOf(in, resource)
	switch {
	case d.Ignores(argument):
	case IsOnlyReplaced(resource) && d.Nested("provisioner") != nil:
		return Hasty{Triggers, resource.String(), d.File.Path}
	case IsOnlyReplaced(resource): // all that the provider computes is unknown too
		if user := t.HastyUserOf(in.Readers(resource, flow.Path{})...); user.Haste == Triggers {
			return user
		}
	case resource.Type == "terraform_data": // its update does nothing but make others wait
		if wait := t.set.Waits.In(in, d); wait.Certain && ReadsOutside(wait.Who) {
			return Hasty{Reads, wait.Who.String(), d.File.Path}
		}
	}
	return follower
}

func (t *Timing) hastyRule(v flow.Value) Hasty {
	on := v.Onward()
	function, args := on.Operation.Call()
	if ReadsFile(function) && v.Arg.Block.Kind != "provisioner" &&
		(function != "templatefile" || args[0] == v.Outer() || t.set.Constants.templateHolds(v.Scope.Value(on.Operation), fileCall.MatchString)) {
		return Hasty{Reads, function + "()", v.File().Path}
	}
	next := slices.Concat(on.Next, on.Decided)
	if on.Argument == nil || on.Argument.IsStatic() {
		return t.HastyUserOf(next...)
	}
	top, name := v.Arg.Block.Top(), flow.SettingName(v.Arg)
	address := module.AddressOf(top)
	own := func(haste Haste) Hasty {
		return Hasty{haste, cmp.Or(address.String(), "the "+top.Kind+" block"), v.File().Path}
	}
	switch {
	case ReadsOutside(address), top.Kind == "provider", t.TemplateReadsFiles(v.Scope, address):
		return own(Reads)
	case address.Kind == addr.KindData:
		return t.HastyUserOf(v.Scope.Readers(address, flow.Path{})...)
	case address.IsResource() && slices.Contains([]string{"keepers", "triggers", "triggers_replace"}, name) && !v.Scope.Module.Lookup(address).Ignores(name):
		return own(Triggers).or(t.HastyUserOf(next...))
	case address.IsResource() && !module.IsMetaArgument(name):
		return t.followerOfChange(v.Scope, address, name).or(t.HastyUserOf(next...))
	case address.Kind == addr.KindModule && v.Scope.Callee(address) == nil, address.Kind == addr.KindOutput && !v.Scope.IsRoot() && v.Scope.Callers() == nil:
		return own(OutOfSight)
	}
	return t.HastyUserOf(next...)
}

// watcherOf returns what any update of a resource replaces.
func watcherOf(in *flow.Scope, resource addr.Address) Hasty {
	for _, use := range in.Module.Uses(resource) {
		if steps := use.Attribute(); use.Arg.Name == "replace_triggered_by" && (len(steps) == 0 || steps[0].Name != "id") {
			return Hasty{Triggers, module.AddressOf(use.Arg.Block.Top()).String(), use.File().Path}
		}
	}
	return Hasty{}
}
