package tolocal

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// The engines validate each block once, also one that has no instances. A data
// source is unknown then. A local is not, so one that is empty can fail there.

// checkValidation mends or grades the uses in blocks that may have no instances while the data source has none.
func (c *Conversion) checkValidation() {
	repetition, presence := c.Decl.Repetition(), instances.Of(c.Pass, c.Decl)
	if repetition == nil || c.toggle != nil || presence == instances.Some || !c.Pass.Timing.MayBeKnownInValidation(repetition.Value) {
		return
	}
	const reason = " is validated even when it has no instances, and then finds the local empty"
	direct := map[*syntax.Arg]bool{}
	for _, ref := range c.Pass.Module.Uses(c.Decl.Address) {
		user := c.repeatedOwner(ref.Arg)
		hasFixedKey := len(ref.Rest) > 0 && ref.Rest[0].Bracket && !ref.Rest[0].Computed.Exists()
		switch {
		case user == nil:
		case ref.IsGuarded():
			direct[ref.Arg] = true
		case !hasFixedKey:
		case repetition.Name == "count" && user.Get("count").Exists() && instances.AtMostOne(c.Pass, user) && ref.Rest[0].IsIndex(ref.File(), 0):
			direct[ref.Arg] = true
			c.Edit(edit.Replace(ref.Rest[0].Range, "[count.index]"))
		case presence >= instances.Optional:
			c.Raise(rewrite.GradeManual, ref.Range(), user.Address.String()+reason+"; index this use with count.index or each.key, or put it in try(), and run again")
		}
	}
	for _, s := range c.sinks {
		if s.Scope != c.Pass.Flow.Scope || direct[s.Arg] || usesOwnKey(s.Value) {
			continue
		}
		if user := c.repeatedOwner(s.Arg); user != nil {
			c.RaiseUntilPlanned(s.Range, user.Address.String()+reason+", which it may reject. Run with --verify to find out")
		}
	}
}

// repeatedOwner returns the block that an argument is in, if that may have no instances to evaluate it for.
func (c *Conversion) repeatedOwner(arg *syntax.Arg) *module.Decl {
	owner := c.Pass.Module.Owner(arg.Block.Top())
	if owner == nil || arg.IsStatic() || owner.Repetition() == arg || instances.Of(c.Pass, owner) == instances.Some {
		return nil
	}
	return owner
}

// usesOwnKey holds for a value that validation leaves unknown, since it depends on the instance.
func usesOwnKey(value syntax.Expr) bool {
	return slices.ContainsFunc(slices.Collect(module.References(value)), func(ref module.Ref) bool {
		return ref.Address.IsBuiltIn("count") || ref.Address.IsBuiltIn("each")
	})
}
