package module

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// localSource returns the directory of a local module source, or "" for any other.
func (w *Workspace) localSource(dir string, source syntax.Expr) string {
	text, _ := source.StringLiteral()
	if slashed := strings.ReplaceAll(text, `\`, "/"); !strings.HasPrefix(slashed, "./") && !strings.HasPrefix(slashed, "../") {
		return ""
	}
	return w.tree.Real(walk.Resolve(dir, text))
}

// calleeDir returns the directory that a module block calls, or "" if it is not local.
func (m *Module) calleeDir(address string) string {
	if call := m.Lookup(address); call != nil {
		return m.workspace.localSource(m.Dir, call.Get("source"))
	}
	return ""
}

// callsTo returns the module blocks that call a directory. It parses only those
// that hold a path to it.
func (m *Module) callsTo(dir string) []*Decl {
	if m.derived.calls == nil {
		m.derived.calls = map[string][]*syntax.Section{}
		for _, s := range m.sectionsOf("module") {
			for _, callee := range walk.DirsNamedIn(m.Dir, s.Text()) {
				callee = m.workspace.tree.Real(callee)
				m.derived.calls[callee] = append(m.derived.calls[callee], s)
			}
		}
	}
	var blocks []*syntax.Block
	for _, s := range m.derived.calls[dir] {
		blocks = append(blocks, m.parse(s)...)
	}
	return slices.DeleteFunc(m.owners(blocks), func(call *Decl) bool { return call.Kind != "module" || m.calleeDir(call.Address) != dir })
}

// EachCall shows look every module block under the walked paths that calls m.
// The caller and its blocks are valid only until look returns.
func (m *Module) EachCall(look func(caller *Module, call *Decl)) {
	m.visit(func(neighbour func(string) *Module) { eachCall(m.workspace, m.Dir, neighbour, look) })
}

func eachCall(w *Workspace, callee string, neighbour func(string) *Module, look func(caller *Module, call *Decl)) {
	for _, dir := range w.tree.PossibleCallers(callee) {
		caller := neighbour(dir)
		for _, call := range caller.callsTo(callee) {
			look(caller, call)
		}
	}
}

// withCallee shows look the local module that a module block calls, and reports
// whether there is one. The callee is valid only until look returns.
func (m *Module) withCallee(call *Decl, look func(callee *Module)) (found bool) {
	if dir := m.calleeDir(call.Address); dir != "" {
		m.visit(func(neighbour func(string) *Module) {
			if found = len(neighbour(dir).files) > 0; found {
				look(neighbour(dir))
			}
		})
	}
	return found
}

// Descendants reports whether test holds for m or a local module below it,
// and whether some module below it is remote, and so was not looked at.
func (m *Module) Descendants(test func(*Module) bool) (holds, remote bool) {
	seen := map[string]bool{}
	var search func(*Module)
	search = func(at *Module) {
		if holds || seen[at.Dir] {
			return
		}
		seen[at.Dir], holds = true, test(at)
		for _, call := range at.owners(at.Blocks("module")) {
			remote = !at.withCallee(call, search) || remote
		}
	}
	search(m)
	return holds, remote
}

// isRoot reports whether the module says where its state is kept, which only a root does.
func (m *Module) isRoot() bool {
	if m.derived.root == nil {
		m.derived.root = new(slices.ContainsFunc(append(m.Blocks("terraform", "backend"), m.Blocks("terraform", "cloud")...),
			func(b *syntax.Block) bool { return len(b.Nested("backend"))+len(b.Nested("cloud")) > 0 }))
	}
	return *m.derived.root
}

// IsFragment reports whether the directory only stores a file for others to link
// to: it manages nothing itself, or lacks something that the file refers to.
func (m *Module) IsFragment(path string) bool {
	file := m.File(path)
	if file == nil || len(m.Blocks("resource"))+len(m.Blocks("module")) == 0 {
		return true
	}
	for _, s := range file.Sections() {
		for _, b := range m.parse(s) {
			for ref := range blockReferences(b) {
				if ref.Address != "self" && !m.Declares(ref) {
					return true
				}
			}
		}
	}
	return false
}
