package module

import "slices"

// question is something that is asked of a module and of all that may call it.
type question struct {
	topic string
	dir   string
}

// suspects returns dir and its possible callers at any depth, nearest first, or
// nil if test holds for none of them. A no for one directory is a no for all
// above it, and remembering that keeps a long chain of modules linear.
func (w *Workspace) suspects(topic, dir string, test func(dir string) bool) []string {
	isOpen := func(dir string) bool {
		_, isCleared := w.cleared.Load(question{topic, dir})
		return !isCleared
	}
	if !isOpen(dir) {
		return nil
	}
	open := w.tree.Lineage(dir, func(caller, _ string) bool { return isOpen(caller) })
	if slices.ContainsFunc(open, test) {
		return w.tree.Lineage(dir, func(_, _ string) bool { return true })
	}
	for _, at := range open {
		w.cleared.Store(question{topic, at}, true)
	}
	return nil
}

// Ancestors returns the directories that call dir at any depth, nearest first.
func (w *Workspace) Ancestors(dir string) []string { return newModule(w, dir, nil, nil).ancestors() }

func (m *Module) ancestors() (dirs []string) {
	m.visit(func(neighbour func(string) *Module) { dirs = lineage(m.workspace, m.Dir, neighbour)[1:] })
	return dirs
}

// lineage returns dir and the directories that a parse shows to call it.
func lineage(w *Workspace, dir string, neighbour func(string) *Module) []string {
	return w.tree.Lineage(dir, func(caller, callee string) bool { return len(neighbour(caller).callsTo(callee)) > 0 })
}
