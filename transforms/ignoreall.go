package transforms

import (
	"regexp"
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/ignored"
	"github.com/tfmend/tfmend/transforms/internal/ownership"
)

// IgnoreAll narrows ignore_changes = all to a list.
var IgnoreAll = rewrite.Transform{
	Name:    "ignore-all",
	Needles: []syntax.Needle{unusualIgnoreChanges},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		around := surroundings{sync.OnceValue(func() map[addr.Address]bool { return importedResources(p) }), ownership.In(p)}
		for _, r := range p.Module.Owners(p.Module.BlocksMatching("resource", unusualIgnoreChanges)) {
			for _, arg := range r.Lifecycle("ignore_changes") {
				if module.IgnoresAll(arg) {
					found = append(found, narrowFromSource(around, r, arg, p.Options.Kept(r.Address)))
				}
			}
		}
		return found
	},
}

// wholeSchemas lists every argument of the types that have no others.
var wholeSchemas = map[string][]string{"null_resource": {"triggers"}, "terraform_data": {"input", "triggers_replace"}}

// surroundings is what is found out once for all resources of a module.
type surroundings struct {
	imported func() map[addr.Address]bool
	owners   *ownership.Table
}

func narrowFromSource(around surroundings, r *module.Decl, arg *syntax.Arg, kept []config.Keep) rewrite.Finding {
	const useNarrow = "; run `tfmend narrow`, which asks a plan, or name the attributes with --keep"
	all, written, schema := r.Lifecycle("ignore_changes"), r.WrittenArguments(), wholeSchemas[r.Address.Type]
	switch owned, intent := around.owners.Of(r), signOfIntent(r, arg); {
	case !module.IgnoresAll(all[len(all)-1]):
		return rewrite.Manual(arg.Range, "an override file sets a list, which has no effect beside ignore_changes = all and would replace a list here; merge the two by hand")
	case kept != nil:
		return narrowTo(arg, ownedEntries(kept), "lists the attributes that you named; drift in any other will show in the next plan")
	case schema != nil && !slices.ContainsFunc(written, func(name string) bool { return !slices.Contains(schema, name) }):
		return rewrite.Safe(arg.Range, hidesEverything, edit.SetList(arg, plainEntries(schema))).Titled("lists every argument that the resource has")
	case intent != "":
		return deliberate(arg, intent)
	case around.imported()[r.Address]:
		return rewrite.Manual(arg.Range, "an imported object holds values that its block never set, so a guessed list for ignore_changes could replace it"+useNarrow)
	case ownership.StoresData(r.Address.Type):
		return rewrite.Manual(arg.Range, "this type stores data, and a guessed list for ignore_changes could replace it"+useNarrow)
	case owned != nil:
		return narrowTo(arg, ownedEntries(owned), "lists the attributes that another system usually owns; drift in any other, and edits that were ignored until now, will show in the next plan")
	case written == nil:
		return rewrite.Manual(arg.Range, "the block sets no argument to make a list from"+useNarrow)
	case slices.ContainsFunc(written, func(name string) bool { return name == "for" || !syntax.Step{Name: name}.HasDotForm() }):
		return rewrite.Manual(arg.Range, "the block sets an argument whose name is not valid in ignore_changes; correct it, or name the attributes with --keep")
	}
	return narrowTo(arg, plainEntries(written), "lists the arguments that the block sets, and edits of them stay ignored until `tfmend narrow --resource "+
		r.Address.String()+"` prunes the list; a value that the state holds for any other will show in the next plan, and can replace the resource")
}

func deliberate(arg *syntax.Arg, intent string) rewrite.Finding {
	keep := "put `# tfmend:ignore ignore-all` above it"
	if _, isList := arg.Value.List(); isList {
		keep = "write it as ignore_changes = all, which current engines need, and " + keep
	}
	return rewrite.Manual(arg.Range, intent+" suggests that ignore_changes = all is deliberate; to keep it, "+keep+", or else run `tfmend narrow`, which asks a plan")
}

// importedResources returns the resources that an import block, here or in a caller, targets.
func importedResources(p *rewrite.Pass) map[addr.Address]bool {
	imported := map[addr.Address]bool{}
	add := func(in *module.Module, viaModule bool) {
		for _, b := range in.Blocks("import") {
			_, steps := b.Get("to").Path()
			steps = slices.DeleteFunc(steps, func(s syntax.Step) bool { return s.Bracket })
			if n := len(steps); n >= 2 && n > 2 == viaModule {
				imported[addr.Resource(steps[n-2].Name, steps[n-1].Name)] = true
			}
		}
	}
	add(p.Module, false)
	for _, dir := range p.Deployments.Ancestors(p.Module.Dir) {
		add(p.Deployments.Module(dir), true)
	}
	return imported
}

const hidesEverything = "ignore_changes = all hides every edit and all drift"

func narrowTo(arg *syntax.Arg, entries []edit.Entry, title string) rewrite.Finding {
	return rewrite.ReviewUntilPlanned(arg.Range, hidesEverything, edit.SetList(arg, entries)).Titled(title)
}

var (
	// wordsOfIntent show that a comment on a resource is about leaving it alone.
	wordsOfIntent = regexp.MustCompile(`(?i)\b(ignor|managed (by|else|in)|unmanaged|owned|outside|externally|by hand|manual|drift|never|(un)?touch|do not|don't|must not|froze|freez|once\b|creation|bootstrap)`)
	// directive is a comment for a tool, which explains nothing.
	directive = regexp.MustCompile(`tfmend:|tfsec:|trivy:|checkov:|bridgecrew:|tflint-ignore|kics-scan|nosemgrep|ts:skip`)
)

// signOfIntent names what shows that all is no accident: a trigger, a comment at
// the lifecycle block, or one that speaks of it. Without a sign it returns "".
func signOfIntent(r *module.Decl, arg *syntax.Arg) string {
	isWords := func(comment string) bool { return !directive.MatchString(comment) }
	speaksOfIt := func(comment string) bool { return isWords(comment) && wordsOfIntent.MatchString(comment) }
	switch {
	case len(r.Watched()) > 0:
		return "replace_triggered_by"
	case slices.ContainsFunc(arg.Block.Comments(), isWords), slices.ContainsFunc(r.Comments(), speaksOfIt):
		return "a comment"
	}
	return ""
}

func plainEntries(codes []string) (entries []edit.Entry) {
	for _, code := range codes {
		entries = append(entries, edit.Entry{Code: code})
	}
	return entries
}

// ownedEntries writes each attribute once.
func ownedEntries(kept []config.Keep) (entries []edit.Entry) {
	for _, keep := range kept {
		entry := ignored.Entry(keep.Attribute, keep.Owner)
		if !slices.ContainsFunc(entries, func(e edit.Entry) bool { return e.Code == entry.Code }) {
			entries = append(entries, entry)
		}
	}
	return entries
}
