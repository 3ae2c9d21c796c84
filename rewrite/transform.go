// Package rewrite defines what a transform is, and runs transforms on a module
// in memory until nothing is left to fix. It reads no flags and writes no files.
package rewrite

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Transform is a pure function from a pass to findings.
type Transform struct {
	Name          string
	Summary, Page string  // a line of text, and a manual page in Markdown
	Rule          *Origin // where it is written, if it is a rule
	// A module must hold one of the Needles to have a finding. With none, every module is loaded.
	Needles     []syntax.Needle
	OptIn       bool     // runs only if the user asks for it
	AlsoSelects []string // the transforms that --only selects with this one
	Group       string   // a name that selects this transform and others, or ""
	Pack        string   // the same, within the group
	// Signs are needles that make a run without the transform look for its findings
	// and suggest its group. Every run searches for them, so keep them long and rare.
	Signs []syntax.Needle
	// EditsScripts says that its findings lie in other files than the module's. It then
	// runs once, on the module with all other fixes.
	EditsScripts bool
	// NeedsEarlier says that it compares the module with Pass.Earlier, so that it cannot run without --since.
	// Its fixes change the next plan on purpose, so it cannot run under --verify either.
	NeedsEarlier bool
	// Moves says which resources get another type by its fixes, or which such moves it follows in scripts.
	Moves []TypeMove
	Run   func(*Pass) []Finding
}

// Origin is the place of a rule.
type Origin struct {
	Path string
	Line int
}

// Names returns the names that select a transform, its own first.
func (t Transform) Names() []string {
	return slices.DeleteFunc([]string{t.Name, t.Pack, t.Group}, func(name string) bool { return name == "" })
}

// TypeMove is the move of the resources of one type to another.
type TypeMove struct{ From, To string }

// Pass is what a transform gets: one version of a module, its analyses, and the user's options.
type Pass struct {
	*analysis.Set
	Options Options

	run  *run
	view int // of the module's Views
}

// Options is what the user told the transforms.
type Options struct {
	Keep [][]config.Keep // by source, the one that wins first
	// WithoutMoved puts a guard in place of each moved block between types.
	WithoutMoved bool
	// Verified says that plans will judge the fixes before they are kept.
	Verified bool
}

// Kept returns what the user wants to stay ignored on a resource. Within a
// source, its address wins over its type.
func (o Options) Kept(resource addr.Address) (kept []config.Keep) {
	for _, source := range o.Keep {
		for _, name := range []addr.Address{resource, addr.Resource(resource.Type, "")} {
			for _, keep := range source {
				if keep.Resource == name {
					kept = append(kept, keep)
				}
			}
			if kept != nil {
				return kept
			}
		}
	}
	return nil
}
