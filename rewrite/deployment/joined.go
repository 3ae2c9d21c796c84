package deployment

import (
	"maps"
	"slices"
)

// JoinedCode names configuration that Terragrunt puts in one directory with a module,
// and that may use, override or clash with its resources of some types. It returns "" if there is none.
func (x *Index) JoinedCode(dir string, resourceTypes ...string) string {
	if unit := x.UnitIn(dir); unit != nil && unit.ModuleDir != dir {
		return "the source of the unit in " + x.Show(dir)
	}
	for _, unit := range x.Units(dir) {
		for _, resourceType := range resourceTypes {
			if own := x.Module(unit.Dir).Blocks("resource", resourceType); unit.Dir != dir && len(own) > 0 {
				return x.PlaceOfBlock(own[0])
			}
			for _, label := range slices.Sorted(maps.Keys(unit.generatedTypes)) {
				if slices.Contains(unit.generatedTypes[label], resourceType) {
					return "what the generate block " + label + " of " + x.Show(unit.Dir) + " writes"
				}
			}
		}
	}
	return ""
}
