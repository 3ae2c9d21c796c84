package module

import "slices"

// HasTwins reports whether a .tofu file stands in for a .tf file of the same name,
// so that Terraform and OpenTofu each see another module.
func (m *Module) HasTwins() bool { return m.hasTwins }

// Views returns the module as each engine sees it: itself if it has no twins, and
// else OpenTofu's view, then Terraform's. The views share its files.
func (m *Module) Views() []*Module {
	if !m.hasTwins {
		return []*Module{m}
	}
	without := func(leftOut func(*File) bool) *Module {
		return m.withFiles(slices.DeleteFunc(slices.Clone(m.files), leftOut))
	}
	return []*Module{
		without(func(f *File) bool { return f.IsShadowed }),
		without(func(f *File) bool { return f.Shadows != "" }),
	}
}
