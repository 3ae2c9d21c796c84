package transforms

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/ownership"
)

// Narrow is a request to set ignore_changes to what plans have shown to drift.
type Narrow struct {
	// Resource, if set, is the one address to narrow, even if it has a list already.
	Resource string
	Evidence func(*module.Decl) Evidence
}

// Evidence is what plans have shown about a resource.
type Evidence struct {
	Drift   []string // paths, as ignore_changes spells them
	Refusal string   // why the resource must stay as it is, with the next step
	Doubts  []string // why the next plan may differ all the same
	// Trial says that the edit is only for a plan, which prevent_destroy must not stop.
	Trial bool
}

// Transform takes the name of IgnoreAll, so that one suppression stops both.
func (n Narrow) Transform() rewrite.Transform {
	t := rewrite.Transform{Name: IgnoreAll.Name, Needles: IgnoreAll.Needles}
	if n.Resource != "" {
		t.Needles = []string{"resource"}
	}
	t.Run = func(m *module.Module, options rewrite.Options) (found []rewrite.Finding) {
		for _, r := range n.resources(m) {
			if f, needed := narrowFromPlans(r, n.Evidence(r), options.Kept(r)); needed {
				found = append(found, f)
			}
		}
		return found
	}
	return t
}

func (n Narrow) resources(m *module.Module) []*module.Decl {
	if n.Resource == "" {
		return slices.DeleteFunc(m.ResourcesWithAny(IgnoreAll.Needles...), func(r *module.Decl) bool {
			return !slices.ContainsFunc(r.Lifecycle("ignore_changes"), module.IgnoresAll)
		})
	}
	if r := m.Lookup(n.Resource); r != nil && r.Kind == "resource" && r.Lifecycle("ignore_changes") != nil {
		return []*module.Decl{r}
	}
	return nil
}

func narrowFromPlans(r *module.Decl, evidence Evidence, kept []rewrite.Keep) (f rewrite.Finding, needed bool) {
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
	entries := slices.Concat(keptEntries(kept), ownership.Of(r.Type()), plainEntries(evidence.Drift))
	written := listInForce(args)
	if all >= 0 {
		entries = outermost(slices.Concat(entries, written))
	} else if entries = pruned(written, entries); len(written) > 0 && slices.Equal(entries, written) {
		return f, false
	}

	f = rewrite.Safe(at, "ignore_changes becomes "+listText(entries)+", from what plans show to drift")
	if len(entries) == 0 {
		f.Message = "nothing drifts, so ignore_changes goes"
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
	f.Advice = "Plans show only the drift of today. Use --keep for an attribute that something else will change later."
	for _, doubt := range evidence.Doubts {
		f.Raise(rewrite.GradeReview, at, doubt)
	}
	return f, true
}

// listInForce returns the last list with entries, which replaces those before it.
func listInForce(args []*syntax.Arg) (entries []edit.Entry) {
	for _, arg := range slices.Backward(args) {
		if list, _ := arg.Value.List(); len(list) > 0 && !module.IgnoresAll(arg) {
			for _, e := range list {
				code, quoted := e.StringLiteral()
				if !quoted {
					code = e.Text()
				}
				entries = append(entries, edit.Entry{Code: code})
			}
			break
		}
	}
	return entries
}

// pruned returns the parts of a list that are wanted. It never ignores more
// than the list did: a change outside it is pending, and must stay so.
func pruned(list, wanted []edit.Entry) (entries []edit.Entry) {
	for _, old := range list {
		for _, want := range wanted {
			if covers(want, old) {
				entries = append(entries, old)
			} else if covers(old, want) {
				entries = append(entries, edit.Entry{Code: want.Code})
			}
		}
	}
	return outermost(entries)
}

// outermost drops each entry that another covers, and of two alike the later.
func outermost(entries []edit.Entry) (kept []edit.Entry) {
	for _, entry := range entries {
		if !slices.ContainsFunc(kept, func(k edit.Entry) bool { return covers(k, entry) }) {
			kept = append(slices.DeleteFunc(kept, func(k edit.Entry) bool { return covers(entry, k) }), entry)
		}
	}
	return kept
}

func covers(outer, inner edit.Entry) bool {
	o, i := pathSteps(outer.Code), pathSteps(inner.Code)
	return len(o) <= len(i) && slices.Equal(o, i[:len(o)])
}

// pathSteps spells .key and ["key"] alike.
func pathSteps(code string) (steps []string) {
	traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(code), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return strings.Split(code, ".") // such as disk.0.size
	}
	for _, step := range syntax.Steps(traversal) {
		if step.Name == "" {
			step.Name = strings.Trim(string(step.Range.SliceBytes([]byte(code))), "[] ")
		}
		steps = append(steps, step.Name)
	}
	return steps
}

func listText(entries []edit.Entry) string {
	codes := make([]string, len(entries))
	for i, entry := range entries {
		codes[i] = entry.Code
	}
	return "[" + strings.Join(codes, ", ") + "]"
}
