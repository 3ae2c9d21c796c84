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
	queue, seen := []string{dir}, map[string]bool{dir: true}
	for i := 0; i < len(queue); i++ {
		if _, isCleared := w.cleared.Load(question{topic, queue[i]}); isCleared {
			continue
		}
		if test(queue[i]) {
			return slices.Insert(w.tree.PossibleAncestors(dir), 0, dir)
		}
		for _, caller := range w.tree.PossibleCallers(queue[i]) {
			if !seen[caller] {
				seen[caller] = true
				queue = append(queue, caller)
			}
		}
	}
	for _, at := range queue {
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
	queue, seen := []string{dir}, map[string]bool{dir: true}
	for i := 0; i < len(queue); i++ {
		for _, caller := range w.tree.PossibleCallers(queue[i]) {
			if !seen[caller] && len(neighbour(caller).callsTo(queue[i])) > 0 {
				seen[caller] = true
				queue = append(queue, caller)
			}
		}
	}
	return queue
}
