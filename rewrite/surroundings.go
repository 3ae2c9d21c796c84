package rewrite

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// What a pass may ask about the rest of its run.

// Runs reports whether a transform is part of the run.
func (p *Pass) Runs(transform string) bool {
	return slices.ContainsFunc(p.run.Transforms, func(t Transform) bool { return t.Name == transform })
}

// RunsIn reports whether a transform of the run also runs on another module.
func (p *Pass) RunsIn(transform, dir string) bool {
	return p.run.RunsIn != nil && p.run.RunsIn(transform, dir)
}

// MayEdit reports whether a fix may change a script.
func (p *Pass) MayEdit(script *syntax.File) bool {
	return p.run.whyFrozen(&module.File{File: script}) == ""
}

// ModuleAfter returns a module as the run leaves it, up to and with one of its transforms.
// A transform may ask only about one that runs before it.
func (p *Pass) ModuleAfter(transform, dir string) *module.Module {
	if !p.RunsIn(transform, dir) {
		return p.Deployments.Module(dir)
	}
	return p.run.After(transform, dir)
}

// Earlier returns the module as the same engine saw it before the change that --since looks at, or nil.
func (p *Pass) Earlier() *module.Module {
	if p.run.Earlier == nil {
		return nil
	}
	views := p.run.Earlier().Views()
	return views[min(p.view, len(views)-1)]
}
