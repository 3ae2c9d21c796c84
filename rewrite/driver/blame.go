package driver

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/report"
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

// blame names the fixes that most likely caused each difference. The files must still hold the fixes.
func (p *Proposal) blame(fixes []placedFix, differences []plan.Difference) (blamed []report.Blamed) {
	differs := map[string]bool{}
	for _, d := range differences {
		differs[plan.Address(d.Module, d.Resource)] = d.Resource != ""
	}
	loaded := map[string]*module.Module{}
	for _, d := range differences {
		blamed = append(blamed, report.Blamed{Difference: d, Suspects: p.likeliest(fixes, func(fix placedFix) (weight int) {
			if differs[plan.Address(fix.call, fix.resource)] {
				weight += itsResourceDiffers
			}
			if fix.call != d.Module {
				return weight
			}
			if loaded[fix.dir] == nil {
				loaded[fix.dir] = p.workspace.Load(fix.dir)
			}
			switch {
			case fix.concerns(d.Resource):
				weight += isTheResource
			case refersTo(loaded[fix.dir], d, fix.resource):
				weight += isReferredTo
			}
			return weight + inSameModule
		})})
	}
	return blamed
}

// blameFailure names the fixes that most likely keep a root from planning.
func (p *Proposal) blameFailure(r *root, failure *plan.EngineError) []report.Suspect {
	words := strings.FieldsFunc(failure.Output, func(c rune) bool { return strings.ContainsRune(" \n,:[", c) })
	return p.likeliest(r.fixesIn(r.before.plan), func(fix placedFix) int {
		header := `"` + strings.Replace(fix.resource, ".", `" "`, 1) + `"`
		if fix.resource != "" && (slices.Contains(words, plan.Address(fix.call, fix.resource)) || strings.Contains(failure.Output, header)) {
			return isTheResource
		}
		return 0
	})
}

func (fix placedFix) concerns(resource string) bool {
	return resource != "" && (resource == fix.resource || resource == fix.Address || slices.Contains(fix.Creates, resource))
}

// refersTo reports whether the resource or output that differs leads to another resource in its module.
func refersTo(m *module.Module, d plan.Difference, goal string) bool {
	address := d.Resource
	if address == "" {
		address = d.Address
	}
	if declared := m.Lookup(address); declared != nil && goal != "" {
		for ref := range declared.References() {
			if ref.Address == goal || m.Chain(ref.Expr, goal) != nil {
				return true
			}
		}
	}
	return false
}

func (p *Proposal) likeliest(fixes []placedFix, weigh func(placedFix) int) (suspects []report.Suspect) {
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
		suspect := report.Suspect{
			Transform: fix.Transform, Address: fix.Address, Path: p.tree.Show(fix.Place.Path), Line: fix.Place.Line(),
			Skippable: p.request.Instead == nil,
		}
		if !slices.Contains(suspects, suspect) {
			suspects = append(suspects, suspect)
		}
	}
	return suspects
}
