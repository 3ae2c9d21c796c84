package transforms

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/ignored"
	"github.com/tfmend/tfmend/transforms/internal/ownership"
)

// Narrow is a request to set ignore_changes to what plans have shown to drift.
type Narrow struct {
	// Resource, if set, is the one address to narrow, even if it has a list already.
	Resource addr.Address
	Evidence func(*module.Decl) Evidence
}

// Evidence is what plans have shown about a resource.
type Evidence struct {
	Drift   []addr.Path
	Refusal string   // why the resource must stay as it is, with the next step
	Doubts  []string // why the next plan may differ all the same
	// Trial says that the edit is only for a plan, which prevent_destroy must not stop.
	Trial bool
}

// Transform takes the name of IgnoreAll, so that one suppression stops both.
func (n Narrow) Transform() rewrite.Transform {
	t := rewrite.Transform{Name: IgnoreAll.Name, Needles: IgnoreAll.Needles}
	if n.Resource.Exists() {
		t.Needles = syntax.Words("resource")
	}
	t.Run = func(p *rewrite.Pass) (found []rewrite.Finding) {
		owners := ownership.In(p)
		for _, r := range n.resources(p) {
			if f, needed := narrowFromPlans(r, n.Evidence(r), slices.Concat(p.Options.Kept(r.Address), owners.Of(r))); needed {
				found = append(found, f)
			}
		}
		return found
	}
	return t
}

func (n Narrow) resources(p *rewrite.Pass) []*module.Decl {
	if !n.Resource.Exists() {
		return slices.DeleteFunc(p.Module.Owners(p.Module.BlocksMatching("resource", unusualIgnoreChanges)), func(r *module.Decl) bool {
			return !slices.ContainsFunc(r.Lifecycle("ignore_changes"), module.IgnoresAll)
		})
	}
	if r := p.Module.Lookup(n.Resource); r != nil && r.Kind == "resource" && r.Lifecycle("ignore_changes") != nil {
		return []*module.Decl{r}
	}
	return nil
}

func narrowFromPlans(r *module.Decl, evidence Evidence, kept []config.Keep) (f rewrite.Finding, needed bool) {
	args := r.Lifecycle("ignore_changes")
	last := args[len(args)-1]
	all := slices.IndexFunc(args, module.IgnoresAll)
	at := last.Range
	if all >= 0 {
		at = args[all].Range
	}
	if evidence.Refusal != "" {
		return rewrite.Manual(at, evidence.Refusal), true
	}
	var wanted []ignoredPath
	for _, keep := range kept {
		wanted = append(wanted, ignoredPath{keep.Attribute, ignored.Entry(keep.Attribute, keep.Owner)})
	}
	for _, path := range evidence.Drift {
		wanted = append(wanted, ignoredPath{path, edit.Entry{Code: path.String()}})
	}
	written := listInForce(args)
	entries := entriesOf(outermost(slices.Concat(wanted, written)))
	if all < 0 {
		entries = entriesOf(pruned(written, wanted))
		if len(written) > 0 && slices.Equal(entries, entriesOf(written)) {
			return f, false
		}
	}

	f = rewrite.Safe(at, "ignore_changes holds more than the plans show to drift").Titled("narrows it to " + listText(entries))
	if len(entries) == 0 {
		f.Message, f.Title = "nothing drifts", "removes ignore_changes"
	}
	// An override can neither lift all nor empty a list, and otherwise replaces the list.
	for _, arg := range args {
		switch {
		case len(entries) == 0:
			f.Edit(edit.RemoveArg(arg))
		case arg == last || module.IgnoresAll(arg):
			f.Edit(edit.SetList(arg, entries))
		}
	}
	if evidence.Trial && r.PreventsDestroy() {
		guards := r.Lifecycle("prevent_destroy")
		f.Edit(edit.Replace(guards[len(guards)-1].Value.Range(), "false"))
	}
	f.Advise("Plans show only the drift of today. Use --keep for an attribute that something else will change later.")
	for _, doubt := range evidence.Doubts {
		f.Raise(rewrite.GradeReview, at, doubt)
	}
	return f, true
}

// ignoredPath is an entry of ignore_changes, with the path that it spells.
type ignoredPath struct {
	addr.Path
	entry edit.Entry
}

func entriesOf(list []ignoredPath) (entries []edit.Entry) {
	for _, path := range list {
		entries = append(entries, path.entry)
	}
	return entries
}

// listInForce returns the last list with entries, which replaces those before it.
func listInForce(args []*syntax.Arg) (written []ignoredPath) {
	for _, arg := range slices.Backward(args) {
		if list, _ := arg.Value.List(); len(list) > 0 && !module.IgnoresAll(arg) {
			for _, e := range list {
				written = append(written, ignoredPath{module.IgnoredPath(e), edit.Entry{Code: e.Inner().Text()}})
			}
			break
		}
	}
	return written
}

// pruned returns the parts of a list that are wanted. It never ignores more
// than the list did: a change outside it is pending, and must stay so.
func pruned(list, wanted []ignoredPath) (kept []ignoredPath) {
	for _, old := range list {
		for _, want := range wanted {
			if want.Covers(old.Path) {
				kept = append(kept, old)
			} else if old.Covers(want.Path) {
				kept = append(kept, ignoredPath{want.Path, edit.Entry{Code: want.entry.Code}})
			}
		}
	}
	return outermost(kept)
}

// outermost drops each entry that another covers, and of two alike the later.
func outermost(list []ignoredPath) (kept []ignoredPath) {
	for _, next := range list {
		if !slices.ContainsFunc(kept, func(k ignoredPath) bool { return k.Covers(next.Path) }) {
			kept = append(slices.DeleteFunc(kept, func(k ignoredPath) bool { return next.Covers(k.Path) }), next)
		}
	}
	return kept
}

func listText(entries []edit.Entry) string {
	codes := make([]string, len(entries))
	for i, entry := range entries {
		codes[i] = entry.Code
	}
	return "[" + strings.Join(codes, ", ") + "]"
}
