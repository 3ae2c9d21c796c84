package move

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// destroyProvisioners looks at what a destroy provisioner would print, if the move's own plan replaces the resource.
func (mv *mover) destroyProvisioners() {
	var worst secret
	var at module.Ref
	for ref := range mv.r.References() {
		if ref.Address != addr.Self || !mv.r.RunsAtDestroy(ref.Arg.Block) || len(ref.Rest) > 0 && ref.Rest[0].Name != "triggers" {
			continue
		}
		key := ""
		if len(ref.Rest) > 1 {
			key = ref.Rest[1].Name
		}
		if s := mv.secretAt(key); s.Level > worst.Level {
			worst, at = s, ref
		}
	}
	if worst.Level == analysis.NotSensitive {
		return
	}
	mv.PrintsAtDestroy = append(mv.PrintsAtDestroy, mv.to)
	volatility := mv.pass.Volatility
	if worst.Level == analysis.Sensitive { // most programs and pages answer the same twice, so that doubt needs a known secret
		volatility = volatility.WithReads()
	}
	if mv.isAlwaysReplaced() {
		mv.ifSensitive(worst, at.Range(), "its destroy provisioner would print it when the move is applied, since every plan replaces this resource",
			"put ignore_changes on the trigger that always changes, apply the move, and take it out again")
	} else if volatility.BlockMayChange(mv.r) {
		mv.RaiseUntilPlanned(at.Range(), worst.mayBe()+"its destroy provisioner would print it if the plan that moves this resource also replaces it"+mv.howToFindOut())
	}
}

// unknownValues looks for a new value that is unknown in the move's own plan, and
// has lost its mark on the way. Nothing then hides the old one.
func (mv *mover) unknownValues(whole secret) {
	const consequence = "the plan that moves this resource would print it, if the new value is unknown there"
	if mv.r.Ignores("triggers") {
		return
	}
	if mv.mayBeUnknownAsAWhole(mv.triggers) {
		mv.RaiseUntilPlanned(mv.triggers.Range(), whole.mayBe()+consequence+mv.howToFindOut())
		return
	}
	for _, value := range mv.triggers.WrittenValues() {
		if s := (secret{mv.pass.Sensitivity.SecretIn(value)}); s.Level != analysis.NotSensitive && mv.pass.Volatility.MayLoseMark(value) {
			mv.RaiseUntilPlanned(value.Range(), s.mayBe()+consequence+mv.howToFindOut())
			return // one plan settles all
		}
	}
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
