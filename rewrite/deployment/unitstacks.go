package deployment

import (
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/deployment/terragrunt"
)

// stackUnit is a unit that a Terragrunt stack generates.
type stackUnit struct {
	terragrunt.StackUnit
	stackDir string // of the outermost stack
}

// readStacks returns the units of the stacks that are neither templates nor copies of others.
func (x *Index) readStacks(reader *terragrunt.Reader) (found []stackUnit) {
	isInner := map[string]bool{}
	for _, path := range x.tree.ToolFiles {
		if filepath.Base(path) != terragrunt.StackFile {
			continue
		}
		stack := reader.ReadStack(path)
		for _, dir := range stack.Inner {
			isInner[dir] = isInner[dir] || dir != filepath.Dir(path)
		}
		for _, unit := range stack.Units {
			unit.Template = x.tree.Real(unit.Template)
			found = append(found, stackUnit{unit, filepath.Dir(path)})
		}
	}
	return slices.DeleteFunc(found, func(unit stackUnit) bool { return isInner[unit.stackDir] })
}

// UnseenUnits returns the units of Terragrunt stacks that have neither been generated nor a local template.
// Any of them may use any module.
func (x *Index) UnseenUnits() []*Unit { return x.units().unseen }
