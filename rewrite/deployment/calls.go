package deployment

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Call is a module block, with the module that it stands in.
type Call struct {
	Caller *module.Module
	*module.Decl
}

// LocalSource returns the directory that a local module source in dir names, or "" for any other source.
func (x *Index) LocalSource(dir string, source syntax.Expr) string {
	text, _ := source.StringLiteral()
	return x.localDir(dir, text)
}

func (x *Index) localDir(dir, text string) string {
	if slashed := strings.ReplaceAll(text, `\`, "/"); !strings.HasPrefix(slashed, "./") && !strings.HasPrefix(slashed, "../") {
		return ""
	}
	return x.tree.Real(walk.Resolve(dir, text))
}

// CalleeDir returns the directory that a module block of m calls, or "" if it is not local.
func (x *Index) CalleeDir(m *module.Module, call addr.Address) string {
	if call.Kind != addr.KindModule {
		return ""
	}
	return x.localDir(m.Dir, m.CallSource(call))
}

// Callee returns the local module that a module block of m calls, or nil.
func (x *Index) Callee(m *module.Module, call addr.Address) *module.Module {
	dir := x.CalleeDir(m, call)
	if dir == "" || len(x.Module(dir).Files()) == 0 {
		return nil
	}
	return x.Module(dir)
}

// callees is what a module calls.
type callees struct {
	dirs      []string
	anyRemote bool
}

func (x *Index) calleesOf(m *module.Module) (found callees) {
	for _, call := range m.Declared("module") {
		if callee := x.Callee(m, call); callee != nil {
			found.dirs = append(found.dirs, callee.Dir)
		} else {
			found.anyRemote = true
		}
	}
	return found
}

// CallsRemote reports whether a module calls one whose code is out of sight.
func (x *Index) CallsRemote(m *module.Module) bool { return x.calleesOf(m).anyRemote }

// Calls returns the module blocks that call a directory.
func (x *Index) Calls(dir string) []Call {
	return x.calls.Get(dir, func() (calls []Call) {
		for _, callerDir := range x.tree.PossibleCallers(dir) {
			caller := x.Module(callerDir)
			blocks, _ := x.blocksNaming(callerDir, dir)
			for _, block := range caller.Owners(blocks) {
				if x.CalleeDir(caller, block.Address) == dir {
					calls = append(calls, Call{caller, block})
				}
			}
		}
		return calls
	})
}

// callers returns the directories that call one.
func (x *Index) callers(dir string) (dirs []string) {
	for _, call := range x.Calls(dir) {
		dirs = append(dirs, call.Caller.Dir)
	}
	return slices.Compact(dirs)
}

// mayCallers is callers, and then the directories that name dir and may hide a call in what cannot be read.
func (x *Index) mayCallers(dir string) []string {
	return append(x.callers(dir), slices.DeleteFunc(slices.Clone(x.tree.PossibleCallers(dir)), func(caller string) bool {
		_, valid := x.blocksNaming(caller, dir)
		return valid && len(x.Module(caller).LoadFaults()) == 0
	})...)
}

// blocksNaming parses only those module blocks of a caller that hold a path to
// the callee, and reports whether all of them are valid.
func (x *Index) blocksNaming(caller, callee string) (blocks []*syntax.Block, valid bool) {
	byCallee := x.callSections.Get(caller, func() map[string][]*syntax.Section {
		byCallee := map[string][]*syntax.Section{}
		for _, s := range x.Module(caller).Sections("module") {
			for _, named := range walk.DirsNamedIn(caller, s.Text()) {
				named = x.tree.Real(named)
				byCallee[named] = append(byCallee[named], s)
			}
		}
		return byCallee
	})
	valid = true
	for _, s := range byCallee[callee] {
		parsed, fault := s.Blocks()
		blocks, valid = append(blocks, parsed...), valid && fault == nil
	}
	return blocks, valid
}

// PossibleCallers returns, in order, the directories that hold a relative path to a module.
func (x *Index) PossibleCallers(dir string) []string {
	return slices.Compact(slices.Sorted(slices.Values(x.tree.PossibleCallers(dir))))
}
