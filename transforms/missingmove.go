package transforms

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/transforms/internal/move"
	"github.com/tfmend/tfmend/transforms/internal/renamed"
)

// MissingMove adds the moved block that a rename by hand left out.
var MissingMove = rewrite.Transform{
	Name:         "missing-move",
	OptIn:        true,
	NeedsEarlier: true,
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		if p.Earlier() == nil {
			return nil
		}
		for _, pair := range renamed.Find(p.Deployments, p.Earlier(), p.Module) {
			found = append(found, missingMove(p, pair))
		}
		return found
	},
}

func missingMove(p *rewrite.Pass, pair renamed.Pair) rewrite.Finding {
	message := pair.Old.Address.String() + " seems to have become " + pair.NewAddress().String() + " without a moved block, so the next plan destroys it"
	f := rewrite.Safe(cmp.Or(pair.Call, pair.New).Header, message).Titled("adds the block")
	gradePairing(&f, pair)
	for _, b := range p.Module.Blocks("import", pair.New.Address.Name) {
		if to, _ := module.PathRef(b.Get("to")); to.Address == pair.New.Address && pair.Call == nil {
			f.RaiseIn(rewrite.GradeReview, b.File, b.Header, "an import block brings an object to "+to.Address.String()+", and does nothing after a move; check that both are the same object")
		}
	}
	if pair.Old.Address.Type != pair.New.Address.Type {
		checkTriggers(p, &f, pair.New)
	}
	if pair.Call == nil {
		refactor.RecordMove(p, &f, pair.Old, pair.New, pair.Move)
	} else {
		refactor.RecordMoveInto(p, &f, pair.Call, pair.Old, pair.New, pair.Move.From)
	}
	if f.Grade == rewrite.GradeManual { // whose first reason stands for it in the machine formats
		f.Concerns = slices.Insert(f.Concerns, 0, rewrite.Concern{Grade: f.Grade, At: f.At, Text: f.Message})
	}
	return f
}

// checkTriggers makes a terraform_data fit the state of the null_resource that it was.
func checkTriggers(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl) {
	if slices.ContainsFunc(r.All, move.HasTriggers) {
		move.Convert(p, f, r, addr.Move{To: r.Address})
	} else {
		move.Check(p, f, r)
	}
	if slices.ContainsFunc(f.Edits, func(e edit.Edit) bool { return e.Path() != "" }) {
		f.Title += ", and fits the triggers to the type that the state holds"
	}
	f.Renames = move.Renames
}

// gradePairing leaves a finding safe only if the two blocks say the same, and no other could be meant.
func gradePairing(f *rewrite.Finding, pair renamed.Pair) {
	const nextStep = "; if it is meant to be a new object, suppress this finding"
	from, to := pair.Old.Address, pair.New.Address
	doubt := func(reason string) { f.Raise(rewrite.GradeReview, f.At, reason) }
	switch {
	case pair.IsTie:
		f.Raise(rewrite.GradeManual, f.At, "the code does not tell these two from "+rivals(pair)+"; write the moved block for the pair that you mean")
	case pair.Rivals != nil:
		doubt("only the names tell these two from " + rivals(pair) + "; check that the pair is right")
	case pair.Call != nil:
		doubt("its arguments now come through " + pair.Call.Address.String() + ", and only a plan shows whether they are the same" + nextStep)
	case pair.Differences != nil:
		doubt("the two blocks differ in " + strings.Join(pair.Differences, ", ") + nextStep)
	case pair.RestsOn.Exists():
		doubt("this pair is right only if that of " + pair.RestsOn.String() + " is")
	case from.Name == to.Name:
	case pair.IsBare:
		doubt("the two blocks have no argument that shows them to be one object" + nextStep)
	case serial.ReplaceAllString(from.Name, "") == serial.ReplaceAllString(to.Name, ""):
		doubt("the names differ only in a number, which is a way to have an object replaced" + nextStep)
	}
	if pair.Move.To != to {
		doubt("a moved block already leads from " + pair.Move.To.String() + " to " + to.String() + ", so the new one leads there; check that no state has both")
	}
}

func rivals(pair renamed.Pair) string {
	if len(pair.Rivals) == 1 {
		return pair.Rivals[0].String()
	}
	return fmt.Sprintf("%s and %d more", pair.Rivals[0], len(pair.Rivals)-1)
}

var serial = regexp.MustCompile(`[-_]?v?\d+`)
