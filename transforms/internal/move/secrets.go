package move

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// After the move, the state no longer marks a trigger as sensitive. The next plan
// marks it again by an update in place, which others may react to. Under
// ignore_changes it never does, and a plan that replaces the resource may print the old value.

// ifSensitive grades what goes wrong if a value is sensitive.
func (mv *mover) ifSensitive(s secret, at hcl.Range, consequence, nextStep string) {
	if s.Level == analysis.Sensitive {
		mv.Raise(rewrite.GradeManual, at, s.Name+" is sensitive, so "+consequence+"; "+nextStep)
	} else if s.Level != analysis.NotSensitive {
		mv.RaiseUntilPlanned(at, s.Name+" may be sensitive. If it is, "+consequence+mv.howToFindOut())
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
	mv.ifSensitive(mv.secretAt(key), at, "under ignore_changes it would no longer be marked sensitive, and later plans would print it",
		"remove the ignore_changes entry for the move, and put it back once that is applied")
}

func (mv *mover) isAlwaysReplaced() bool {
	return mv.r.Lifecycle("ignore_changes") == nil && slices.ContainsFunc(literalValues(mv.triggers), mv.pass.Volatility.AlwaysChanges)
}

func (mv *mover) secrets() {
	if mv.r.Ignores(mv.argument) && mv.mayBeUnknownAsAWhole(mv.triggers) {
		mv.RaiseUntilPlanned(mv.triggers.Range(), "if its ignored triggers are unknown in a plan, that plan updates it now, and may not after the move"+mv.howToFindOut())
	}
	s := mv.secretAt("")
	if s.Level == analysis.NotSensitive {
		return
	}
	if s.Level == analysis.Sensitive {
		mv.Caution("A trigger is sensitive. Until the move is applied, a plan that destroys its resource would print it.")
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
	case wait.Certain || s.Level != analysis.Sensitive:
		mv.ifUpdated(s, mv.r.Header, reaction, "take that dependency out until the move is applied")
	default:
		mv.RaiseUntilPlanned(mv.r.Header, s.Name+" is sensitive, so the move updates this resource in place, and "+reaction+mv.howToFindOut())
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

// secret says whether some triggers are sensitive, and which value would make them so.
type secret struct{ analysis.Secret }

// mayBe starts a sentence that a consequence ends.
func (s secret) mayBe() string {
	if s.Level == analysis.Sensitive {
		return s.Name + " is sensitive, so "
	}
	return s.Name + " may be sensitive. If it is, "
}

// howToFindOut ends a doubt that a plan settles. --verify can make none while a guard holds.
func (mv *mover) howToFindOut() string {
	if mv.isGuarded {
		return ". Read the plan of the converted state to find out"
	}
	if mv.isByHand() {
		return ". Read the next plan to find out"
	}
	return ". Run with --verify to find out"
}
