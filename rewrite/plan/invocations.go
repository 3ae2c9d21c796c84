package plan

import (
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// invocationDifferences returns the action blocks that one plan invokes more often than the other.
func invocationDifferences(before, after *Plan) (found []Difference) {
	all := map[string]int{}
	maps.Copy(all, after.invocations)
	maps.Copy(all, before.invocations)
	for _, address := range slices.Sorted(maps.Keys(all)) {
		of, _ := addr.ParseAbsolute(address)
		switch was, is := before.invocations[address], after.invocations[address]; {
		case is > was:
			found = append(found, Difference{Address: address, Of: of, Was: Absent, Action: Invoke})
		case is < was:
			found = append(found, Difference{Address: address, Of: of, Was: Invoke, Action: Absent})
		}
	}
	return found
}
