// Package deployment knows who calls a module and how each root is run: its
// Terragrunt units, its engine, the pins on that engine, and the scripts around
// it. It looks at the whole repository, whatever paths the user gave, and runs nothing.
package deployment

import (
	"fmt"
	"sync"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Index answers questions about the modules of a tree as they are on disk. It is
// safe for concurrent use, and one question may be asked inside another.
type Index struct {
	// NamedEngine is the release that --engine names, which counts as a pin. Set it before the first question.
	NamedEngine Release
	// IsUnrelated reports whether the user says that a file runs no module. It too is set before the first question.
	IsUnrelated func(path string) bool
	// StatedVersions returns what the user's settings say runs a root or a unit, and the mistakes that may hide more. It may be nil.
	StatedVersions func(dir string) ([]StatedVersion, diag.List)
	// StatedVarFiles returns globs for the variable files that the user's settings give a root or a unit. It may be nil.
	StatedVarFiles func(dir string) []string

	tree         *walk.Tree
	loader       *module.Loader
	chosenEngine func(dir string) Engine

	callSections memo.Map[string, map[string][]*syntax.Section] // by caller, then by callee
	calls        memo.Map[string, []Call]
	isRoot       memo.Map[string, bool]
	terragrunt   memo.Value[units]
	joined       memo.Map[string, []*Joined]
	scriptFlags  memo.Map[string, []scriptFlag]          // by top directory
	setters      memo.Map[string, []string]              // by project
	components   memo.Value[map[string]string]           // the place of a Stacks component, by its module
	retiredIn    memo.Map[string, []addr.Absolute]       // by the caller that moves or removes them
	retired      memo.Map[string, map[addr.Address]bool] // by the module that had them
	unresolved   memo.Map[string, []UnresolvedCaller]

	evidence     memo.Map[string, engineSet]
	engines      memo.Map[[2]string, engineSet]
	modulePins   memo.Map[string, []pin]
	versionFiles memo.Map[string, map[string][]pin]
	loosePins    memo.Map[loosePinSearch, map[string][]loosePin]
	supports     memo.Map[supportQuestion, Support]
	surveys      memo.Map[string, *survey] // by top directory
	surveysMade  sync.Map                  // their top directories
	scopes       memo.Map[string, []string]
	dirsEntered  memo.Map[string, []string] // by script
	outside      memo.Map[string, Outside]  // by script
	scripts      memo.Map[scriptSearch, *Scripts]
	holders      memo.Map[scriptSearch, map[addr.Address][]string]
	meant        memo.Map[openMention, []string]

	testSearch, rootSearch, retiredSearch, componentSearch CallerSearch
	pinSearches                                            memo.Map[Feature, *searches]
	remoteModules                                          memo.Map[Root, []string]
	providerSearches                                       memo.Map[ProviderVersion, *searches]
}

// searches looks for one thing among the callers of modules, and among the modules that are loaded with them.
type searches struct{ callers, members CallerSearch }

func newSearches() *searches { return new(searches) }

// NewIndex takes the engine that the user chose for a directory, if any.
func NewIndex(tree *walk.Tree, chosenEngine func(dir string) Engine) *Index {
	return &Index{tree: tree, loader: module.NewLoader(tree), chosenEngine: chosenEngine, IsUnrelated: func(string) bool { return false }}
}

// Load returns a module for the caller's own use, with the test files that can refer to it.
func (x *Index) Load(dir string) *module.Module {
	return x.loader.Load(dir, x.testSearch.from(dir, x.tree.PossibleCallers, func(at string) bool { return x.tree.Tests(at) != nil }))
}

// Module returns the configuration in a directory, which others may share.
func (x *Index) Module(dir string) *module.Module { return x.loader.Shared(dir) }

// ReadAsset returns a file that a configuration reads, such as a template. It fails for one that a unit replaces.
func (x *Index) ReadAsset(path string) (string, error) {
	if unit := x.unitReplacing(path); unit != nil {
		return "", fmt.Errorf("the Terragrunt unit in %s puts another file in its place", x.Show(unit.Dir))
	}
	return x.loader.ReadAsset(path)
}

// Show returns a path as the user would write it.
func (x *Index) Show(path string) string { return x.tree.Show(path) }

func (x *Index) place(path string, line int) string { return fmt.Sprintf("%s:%d", x.Show(path), line) }

// PlaceOf returns the file and line of an argument of a module as it is on disk.
func (x *Index) PlaceOf(arg *syntax.Arg) string {
	return x.place(arg.Block.File.Path, arg.Block.File.Line(arg.Range.Start.Byte))
}

// PlaceOfBlock is PlaceOf for a block.
func (x *Index) PlaceOfBlock(b *syntax.Block) string {
	return x.place(b.File.Path, b.File.Line(b.Header.Start.Byte))
}

// IsInScope reports whether the user's paths stand for a directory.
func (x *Index) IsInScope(dir string) bool { return x.tree.Covers(dir) }
