package propose

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
)

// findingsOutside returns a notice for each local module with findings that is
// called from the user's paths and lies outside them.
func (p *Proposer) findingsOutside() (results []rewrite.Result) {
	index, seen := p.Deployments, map[string]bool{}
	starts := map[string]string{} // the module that each caller or unit starts from
	for _, dir := range p.Tree.CallersOfOutside() {
		starts[dir] = dir
	}
	for _, unit := range index.AllUnits() {
		if p.Tree.Covers(unit.Dir) && unit.ModuleDir != "" && !p.Tree.Covers(unit.ModuleDir) {
			starts[unit.Dir] = unit.ModuleDir
		}
	}
	for _, start := range slices.Sorted(maps.Keys(starts)) {
		if p.Excludes(start) {
			continue
		}
		index.AnyBelow(index.Module(starts[start]), func(m *module.Module) bool {
			if !seen[m.Dir] && !p.Tree.Covers(m.Dir) && !p.Excludes(m.Dir) && m.MayMatter() {
				if items := p.run(m.Dir, terms{}).Items; len(items) > 0 {
					message := fmt.Sprintf("This module is called from %s and has findings, but lies outside the given paths. Add it to them.", p.Tree.Show(start))
					results = append(results, rewrite.Result{Dir: m.Dir, Warnings: diag.List{{Path: m.Dir, Message: message}}, HasNotice: true})
				}
			}
			seen[m.Dir] = true
			return false
		})
	}
	return results
}

// hasFindings reports whether any of the results has an item.
func hasFindings(results []rewrite.Result) bool {
	return slices.ContainsFunc(results, func(r rewrite.Result) bool { return len(r.Items) > 0 })
}
