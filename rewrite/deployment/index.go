// Package deployment knows who calls a module and how each root is run: its
// engine, and the pins on that engine. It runs nothing.
package deployment

import (
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Index answers questions about the modules of a tree as they are on disk. It is
// safe for concurrent use, and one question may be asked inside another.
type Index struct {
	tree         *walk.Tree
	loader       *module.Loader
	chosenEngine func(dir string) Engine

	callSections memo.Map[string, map[string][]*syntax.Section] // by caller, then by callee
	calls        memo.Map[string, []Call]
	pins         memo.Map[string, pins]
	obstacles    memo.Map[obstacleQuestion, Support]

	testSearch, engineSearch CallerSearch
	pinSearches              memo.Map[floorOf, *CallerSearch]
}

// NewIndex takes the engine that the user chose for a directory, if any.
func NewIndex(tree *walk.Tree, chosenEngine func(dir string) Engine) *Index {
	readsTofu := func(dir string) bool { return chosenEngine(dir) != Terraform }
	return &Index{tree: tree, loader: module.NewLoader(tree, readsTofu), chosenEngine: chosenEngine}
}

// Load returns a module for the caller's own use, with the test files that can refer to it.
func (x *Index) Load(dir string) *module.Module {
	return x.loader.Load(dir, x.SearchCallers(&x.testSearch, dir, func(at string) bool { return x.tree.Tests(at) != nil }))
}

// Module returns the configuration in a directory, which others may share.
func (x *Index) Module(dir string) *module.Module { return x.loader.Shared(dir) }

// Show returns a path as the user would write it.
func (x *Index) Show(path string) string { return x.tree.Show(path) }

// IsInScope reports whether the user's paths stand for a directory.
func (x *Index) IsInScope(dir string) bool { return x.tree.Covers(dir) }
