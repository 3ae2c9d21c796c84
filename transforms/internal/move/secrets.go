package move

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// After the move, the state no longer marks a trigger as sensitive. The next plan
// marks it again by an update in place, which others may react to. Under
// ignore_changes it never does, and a plan that replaces the resource may print the old value.

// ifSensitive grades what goes wrong if a value is sensitive.
func (mv *mover) ifSensitive(s secret, at hcl.Range, consequence, nextStep string) {
	switch s.level {
	case analysis.Sensitive:
		mv.Raise(rewrite.GradeManual, at, s.name()+" is sensitive, so "+consequence+"; "+nextStep)
	case analysis.MaybeSensitive:
		mv.RaiseUntilPlanned(at, s.name()+" may be sensitive. If it is, "+consequence+". Run with --verify to find out")
	case analysis.NotSensitive:
	}
}

// ifUpdated is ifSensitive for what reacts to the update in place, which does not
// happen to a resource that every plan replaces.
func (mv *mover) ifUpdated(s secret, at hcl.Range, reaction, nextStep string) {
	if !mv.isAlwaysReplaced() {
		mv.ifSensitive(s, at, "the move updates this resource in place, and "+reaction, nextStep)
	}
}

func (mv *mover) ifIgnoredSecret(key string, at hcl.Range) {
	mv.ifSensitive(mv.triggers.secret(key), at, "under ignore_changes it would no longer be marked sensitive, and later plans would print it",
		"remove the ignore_changes entry for the move, and put it back once that is applied")
}

func (mv *mover) isAlwaysReplaced() bool {
	return mv.r.Lifecycle("ignore_changes") == nil && slices.ContainsFunc(mv.triggers.values(), mv.pass.Volatility.AlwaysChanges)
}

func (mv *mover) secrets() {
	if mv.r.Ignores("triggers") && mv.mayBeUnknownAsAWhole(mv.triggers.value) {
		mv.RaiseUntilPlanned(mv.triggers.value.Range(), "if its ignored triggers are unknown in a plan, that plan updates it now, and may not after the move. Run with --verify to find out")
	}
	s := mv.triggers.secret("")
	if s.level == analysis.NotSensitive {
		return
	}
	if s.level == analysis.Sensitive {
		mv.Advise("A trigger is sensitive. Until the move is applied, a plan that destroys its resource would print it.")
	}
	if !mv.isAlwaysReplaced() {
		mv.dataSources(s)
		mv.actions(s)
	}
	mv.destroyProvisioners()
	mv.unknownValues(s)
}

func (mv *mover) dataSources(s secret) {
	wait := mv.pass.Waits.For(mv.r)
	reaction := wait.Reader() + " is read again at apply, which can replace what uses it"
	switch {
	case !wait.Who.Exists():
	case wait.Certain || s.level == analysis.MaybeSensitive:
		mv.ifUpdated(s, mv.r.Header, reaction, "take that dependency out until the move is applied")
	default:
		mv.RaiseUntilPlanned(mv.r.Header, s.name()+" is sensitive, so the move updates this resource in place, and "+reaction+". Run with --verify to find out")
	}
}

func (mv *mover) actions(s secret) {
	for _, b := range mv.r.All {
		for _, lifecycle := range b.Nested("lifecycle") {
			for _, trigger := range lifecycle.Nested("action_trigger") {
				events, isList := trigger.Get("events").List()
				if !isList || slices.ContainsFunc(events, isUpdateEvent) {
					mv.ifUpdated(s, trigger.Header, "that invokes the actions of its action_trigger", "take the update events out until the move is applied")
				}
			}
		}
	}
}

func isUpdateEvent(event syntax.Expr) bool {
	name, isQuoted := event.StringLiteral()
	if !isQuoted {
		name = event.Keyword()
	}
	return name != "before_create" && name != "after_create" && name != "before_destroy" && name != "after_destroy"
}

// destroyProvisioners looks at what a destroy provisioner would print, if the move's own plan replaces the resource.
func (mv *mover) destroyProvisioners() {
	for ref := range mv.r.References() {
		if ref.Address != addr.Self || !runsAtDestroy(mv.r, ref.Arg.Block) || len(ref.Rest) > 0 && ref.Rest[0].Name != "triggers" {
			continue
		}
		key := ""
		if len(ref.Rest) > 1 {
			key = ref.Rest[1].Name
		}
		s := mv.triggers.secret(key)
		if s.level == analysis.NotSensitive {
			continue
		}
		mv.PrintsAtDestroy = append(mv.PrintsAtDestroy, mv.to)
		if mv.isAlwaysReplaced() {
			mv.ifSensitive(s, ref.Range(), "its destroy provisioner would print it when the move is applied, since every plan replaces this resource",
				"put ignore_changes on the trigger that always changes, apply the move, and take it out again")
		} else if mv.pass.Volatility.WithReads().BlockMayChange(mv.r) {
			mv.RaiseUntilPlanned(ref.Range(), s.mayBe()+"its destroy provisioner would print it if the plan that moves this resource also replaces it. Run with --verify to find out")
		}
	}
}

// runsAtDestroy reports whether a block of a resource is a destroy provisioner, or a connection that one may use.
func runsAtDestroy(r *module.Decl, b *syntax.Block) bool {
	isAtDestroy := func(provisioner *syntax.Block) bool {
		when, _ := provisioner.Get("when").StringLiteral()
		return when == "destroy" || provisioner.Get("when").Keyword() == "destroy"
	}
	for b.Parent != nil && b.Parent.Parent != nil {
		b = b.Parent
	}
	if b.Kind == "connection" {
		return slices.ContainsFunc(r.All, func(top *syntax.Block) bool { return slices.ContainsFunc(top.Nested("provisioner"), isAtDestroy) })
	}
	return b.Kind == "provisioner" && isAtDestroy(b)
}

// unknownValues looks for a new value that is unknown in the move's own plan, and
// has lost its mark on the way. Nothing then hides the old one.
func (mv *mover) unknownValues(whole secret) {
	const consequence = "the plan that moves this resource would print it, if the new value is unknown there"
	if mv.r.Ignores("triggers") {
		return
	}
	if mv.mayBeUnknownAsAWhole(mv.triggers.value) {
		mv.RaiseUntilPlanned(mv.triggers.value.Range(), whole.mayBe()+consequence+". Run with --verify to find out")
		return
	}
	for _, value := range mv.writtenValues(mv.triggers.value) {
		if s := secretIn(mv.pass, value); s.level != analysis.NotSensitive && mv.mayLoseMark(value) {
			mv.RaiseUntilPlanned(value.Range(), s.mayBe()+consequence+". Run with --verify to find out")
		}
	}
}

// writtenValues is triggers.values, with those in every argument of merge.
func (mv *mover) writtenValues(value syntax.Expr) (values []syntax.Expr) {
	name, args := value.Call()
	switch {
	case !value.Exists():
		return mv.triggers.values()
	case name != "merge":
		return literalValues(value)
	}
	for _, arg := range args {
		values = append(values, mv.writtenValues(arg)...)
	}
	return values
}

func (mv *mover) mayBeUnknownAsAWhole(value syntax.Expr) bool {
	mayChange := mv.pass.Volatility.MayChange
	if items, isLiteral := value.Object(); isLiteral {
		return slices.ContainsFunc(items, func(item syntax.Item) bool { return mayChange(item.Key) })
	}
	if name, args := value.Call(); name == "merge" {
		return slices.ContainsFunc(args, mv.mayBeUnknownAsAWhole)
	}
	return mayChange(value)
}

// mayLoseMark reports whether a value passes through something that returns a
// bare unknown value when a part of it is unknown. Templates, conditionals and most functions keep the mark.
func (mv *mover) mayLoseMark(value syntax.Expr) bool {
	for e := range mv.pass.Flow.Expand(value) {
		name, _ := e.Call()
		ref, _ := module.RefAt(e)
		isRisky := slices.Contains([]string{"try", "lookup", "element", "coalesce", "one"}, name) || ref.Address.Kind == addr.KindVariable || ref.Address.Kind == addr.KindModule
		// What a provider's schema marks is bare while its resource is about to be replaced.
		isRisky = isRisky || ref.Address.IsResource() && ref.Address.Type != OldType && ref.Address.Type != NewType
		switch e.Node.(type) {
		case *hclsyntax.IndexExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr, *hclsyntax.RelativeTraversalExpr:
			isRisky = true
		}
		if isRisky && mv.pass.Sensitivity.Of(e) != analysis.NotSensitive && mv.pass.Volatility.MayChange(e) {
			return true
		}
	}
	return false
}

// secret says whether some triggers are sensitive, and which value would make them so.
type secret struct {
	level analysis.Level
	cause syntax.Expr
}

func secretIn(p *rewrite.Pass, values ...syntax.Expr) (worst secret) {
	for _, value := range values {
		if level := p.Sensitivity.Of(value); level > worst.level {
			worst = secret{level, p.Sensitivity.Cause(value)}
		}
	}
	return worst
}

// name is short, and on one line.
func (s secret) name() string {
	if ref, isRef := module.PathRef(s.cause); isRef && !strings.Contains(ref.Text(), "\n") {
		return ref.Text()
	}
	if _, isCall := s.cause.Node.(*hclsyntax.FunctionCallExpr); isCall || strings.Contains(s.cause.Text(), "\n") {
		return "a trigger"
	}
	return s.cause.Text()
}

// mayBe starts a sentence that a consequence ends.
func (s secret) mayBe() string {
	if s.level == analysis.Sensitive {
		return s.name() + " is sensitive, so "
	}
	return s.name() + " may be sensitive. If it is, "
}
