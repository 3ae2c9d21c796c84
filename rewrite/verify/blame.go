package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
)

// The evidence against a fix. Each kind outweighs all those before it together.
const (
	inSameModule = 1 << iota
	gradedReview
	itsResourceDiffers
	isReferredTo
	isTheResource
)

// maxSuspects keeps a tie among many fixes from burying the report.
const maxSuspects = 3

// blame names the fixes that most likely caused each difference.
func (j judge) blame(fixes []placedFix, differences []plan.Difference) (blamed []Blamed) {
	differs := map[addr.Absolute]bool{}
	for _, d := range differences {
		differs[d.Of] = true
	}
	fixed := map[string]*analysis.Set{}
	for _, d := range differences {
		blamed = append(blamed, Blamed{Difference: d, Suspects: j.likeliest(fixes, func(fix placedFix) (weight int) {
			if differs[fix.resource] {
				weight += itsResourceDiffers
			}
			if fix.resource.Call != d.Of.Call {
				return weight
			}
			if fixed[fix.module.Dir] == nil {
				fixed[fix.module.Dir] = j.proposer.AnalyseResult(*fix.module)
			}
			switch {
			case fix.concerns(d.Of.Address):
				weight += isTheResource
			case refersTo(fixed[fix.module.Dir], d.Of.Address, fix.resource.Address):
				weight += isReferredTo
			}
			return weight + inSameModule
		})})
	}
	return blamed
}

func (fix placedFix) concerns(resource addr.Address) bool {
	return resource == fix.resource.Address || resource == fix.Address || slices.Contains(fix.Creates, resource)
}

// refersTo reports whether a resource or an output leads to another resource in its module.
func refersTo(in *analysis.Set, from, goal addr.Address) bool {
	for ref := range in.Flow.Direct(from) {
		if goal.Exists() && in.Flow.Chain(ref.Expr, goal) != nil {
			return true
		}
	}
	return false
}

// blameFailure names the fixes that most likely keep a root from planning.
func (j judge) blameFailure(t *target.Target, failure *engine.Failure) []Fix {
	words := strings.FieldsFunc(failure.Output, func(c rune) bool { return strings.ContainsRune(" \n,:[", c) })
	return j.likeliest(fixesIn(t, t.Before.Plan), func(fix placedFix) int {
		header := fmt.Sprintf("%q %q", fix.resource.Type, fix.resource.Name)
		if fix.resource.Exists() && (slices.Contains(words, fix.resource.String()) || strings.Contains(failure.Output, header)) {
			return isTheResource
		}
		return 0
	})
}

func (j judge) likeliest(fixes []placedFix, weigh func(placedFix) int) (suspects []Fix) {
	heaviest := 0
	for _, fix := range fixes {
		weight := weigh(fix)
		if fix.Grade == rewrite.GradeReview {
			weight += gradedReview
		}
		if weight > heaviest {
			heaviest, suspects = weight, nil
		}
		if weight < heaviest || len(suspects) == maxSuspects {
			continue
		}
		suspect := fixOf(j.proposer, fix.Item)
		if !slices.Contains(suspects, suspect) {
			suspects = append(suspects, suspect)
		}
	}
	return suspects
}

func fixOf(proposer *propose.Proposer, item rewrite.Item) Fix {
	return Fix{
		Transform: item.Transform, Address: item.Address, Path: proposer.Tree.Show(item.Place.Path), Line: item.Place.Line(),
		Skippable: proposer.Request().CustomTransform == nil,
	}
}
