package transforms

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/ownership"
)

// IgnoreAll narrows ignore_changes = all to a list.
var IgnoreAll = rewrite.Transform{
	Name:    "ignore-all",
	Needles: []string{"ignore_changes all", "ignore_changes *"},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, r := range p.Module.ResourcesWithAny("ignore_changes all", "ignore_changes *") {
			for _, arg := range r.Lifecycle("ignore_changes") {
				if module.IgnoresAll(arg) {
					found = append(found, narrowFromSource(p, r, arg, p.Options.Kept(r.Address)))
				}
			}
		}
		return found
	},
}

// wholeSchemas lists every argument of the types that have no others.
var wholeSchemas = map[string][]string{"null_resource": {"triggers"}, "terraform_data": {"input", "triggers_replace"}}

func narrowFromSource(p *rewrite.Pass, r *module.Decl, arg *syntax.Arg, kept []rewrite.Keep) rewrite.Finding {
	const useNarrow = "; run `tfmend narrow`, which asks a plan, or name the attributes with --keep"
	all := r.Lifecycle("ignore_changes")
	written := r.WrittenArguments()
	if written == nil {
		written = wholeSchemas[r.Address.Type]
	}
	switch owned := ownership.Of(r.Address.Type); {
	case !module.IgnoresAll(all[len(all)-1]):
		return rewrite.Manual(arg.Range, "an override file sets a list that has no effect beside all, and would replace any list here; merge the two by hand")
	case kept != nil:
		return narrowTo(arg, ownedEntries(kept), "all becomes the attributes that you named; drift in any other will show in the next plan")
	case isImported(p, r):
		return rewrite.Manual(arg.Range, "an imported object holds values that its block never set, and a list from the source could replace it"+useNarrow)
	case ownership.StoresData(r.Address.Type):
		return rewrite.Manual(arg.Range, "this type stores data, and a list from the source could replace it"+useNarrow)
	case owned != nil && !meansAll(r, arg):
		return narrowTo(arg, ownedEntries(owned), "all becomes the attributes that another system usually owns; drift in any other, and edits that all held back, will show in the next plan")
	case written == nil:
		return rewrite.Manual(arg.Range, "the block sets no argument to make a list from"+useNarrow)
	case slices.ContainsFunc(written, func(name string) bool { return name == "for" || !syntax.Step{Name: name}.HasDotForm() }):
		return rewrite.Manual(arg.Range, "the block sets a name that cannot stand in a list; correct it, or name the attributes with --keep")
	case isWholeSchema(r, written):
		return rewrite.Safe(arg.Range, "all becomes the list of every argument that the resource has", edit.SetList(arg, plainEntries(written)))
	}
	return narrowTo(arg, plainEntries(written),
		"all becomes the arguments that the block sets; a value that the state holds for any other will show in the next plan, and can replace the resource")
}

// isImported reports whether an import block, here or in a caller, targets a resource.
func isImported(p *rewrite.Pass, r *module.Decl) bool {
	importsIt := func(in *module.Module, viaModule bool) bool {
		return slices.ContainsFunc(in.Blocks("import", r.Address.Name), func(b *syntax.Block) bool {
			_, steps := b.Get("to").Path()
			steps = slices.DeleteFunc(steps, func(s syntax.Step) bool { return s.Bracket })
			n := len(steps)
			return n >= 2 && n > 2 == viaModule && addr.Resource(steps[n-2].Name, steps[n-1].Name) == r.Address
		})
	}
	return importsIt(p.Module, false) || slices.ContainsFunc(p.Deployments.Ancestors(p.Module.Dir), func(dir string) bool {
		return importsIt(p.Deployments.Module(dir), true)
	})
}

func narrowTo(arg *syntax.Arg, entries []edit.Entry, message string) rewrite.Finding {
	return rewrite.ReviewUntilPlanned(arg.Range, message, edit.SetList(arg, entries))
}

func isWholeSchema(r *module.Decl, written []string) bool {
	schema := wholeSchemas[r.Address.Type]
	return schema != nil && !slices.ContainsFunc(schema, func(name string) bool { return !slices.Contains(written, name) })
}

// wordsOfIntent show that a comment on a resource is about leaving it alone.
var wordsOfIntent = strings.Split("ignor,managed by,managed else,managed in,owned,outside,externally,by hand,manual,drift,never,touch,do not,don't,must not,froze,freez,once,creation,bootstrap", ",")

// meansAll reports whether the author has shown that all is no accident: by a
// trigger, by a comment at the lifecycle block, or by one that speaks of it.
func meansAll(r *module.Decl, arg *syntax.Arg) bool {
	isWords := func(comment string) bool { return !strings.Contains(comment, "tfmend:") }
	speaksOfIt := func(comment string) bool {
		return isWords(comment) && slices.ContainsFunc(wordsOfIntent, func(words string) bool { return strings.Contains(strings.ToLower(comment), words) })
	}
	return len(r.Entries("replace_triggered_by")) > 0 || slices.ContainsFunc(arg.Block.Comments(), isWords) || slices.ContainsFunc(r.Comments(), speaksOfIt)
}

func plainEntries(codes []string) (entries []edit.Entry) {
	for _, code := range codes {
		entries = append(entries, edit.Entry{Code: code})
	}
	return entries
}

// ownedEntry writes an attribute with its owner as a comment.
func ownedEntry(keep rewrite.Keep) edit.Entry {
	entry := edit.Entry{Code: keep.Attribute.String()}
	if keep.Owner != "" {
		entry.Comment = "set by " + keep.Owner
	}
	return entry
}

// ownedEntries writes each attribute once.
func ownedEntries(kept []rewrite.Keep) (entries []edit.Entry) {
	for _, keep := range kept {
		entry := ownedEntry(keep)
		if !slices.ContainsFunc(entries, func(e edit.Entry) bool { return e.Code == entry.Code }) {
			entries = append(entries, entry)
		}
	}
	return entries
}
