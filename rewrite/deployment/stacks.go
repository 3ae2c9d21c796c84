package deployment

import (
	"path/filepath"

	"github.com/tfmend/tfmend/rewrite/deployment/terragrunt"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// StacksComponent returns the place of a Stacks component that reaches a module, or "".
func (x *Index) StacksComponent(dir string) string {
	components := x.components.Get(x.findComponents)
	if found := x.SearchCallers(&x.componentSearch, dir, func(at string) bool { return components[at] != "" }); found != nil {
		return components[found[0]]
	}
	return ""
}

func (x *Index) findComponents() map[string]string {
	byModule := map[string]string{}
	for _, path := range x.tree.ToolFiles {
		if name := filepath.Base(path); walk.IsUnitFile(name) || name == terragrunt.StackFile {
			continue
		}
		// Every path in the file counts, so that one which does not parse hides nothing.
		src, _ := x.loader.ReadFile(path)
		for _, s := range (&syntax.File{Path: path, Src: src}).Sections() {
			for _, dir := range walk.DirsNamedIn(filepath.Dir(path), s.Text()) {
				byModule[x.tree.Real(dir)] = x.place(path, s.File.Line(s.Start))
			}
		}
	}
	return byModule
}
