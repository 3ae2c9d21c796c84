package rewrite

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// expressionsNear returns every expression, at any depth, in the blocks that hold a word.
func expressionsNear(p *Pass, word string) (all []syntax.Expr) {
	for _, b := range p.Module.BlocksWithAny(syntax.Words(word)...) {
		for arg := range b.AllArgs() {
			all = slices.AppendSeq(all, arg.Value.All())
		}
	}
	return all
}

// replacing replaces each expression that is spelled old. The changes then adjust each finding.
func replacing(old, code string, changes ...func(*Pass, *Finding)) Transform {
	return Transform{Name: old, Run: func(p *Pass) (found []Finding) {
		for _, e := range expressionsNear(p, old) {
			if e.Text() == old {
				f := Safe(e.Range(), "becomes "+code, edit.Set(e, code))
				for _, change := range changes {
					change(p, &f)
				}
				found = append(found, f)
			}
		}
		return found
	}}
}

func localY(p *Pass) syntax.Expr { return p.Module.LocalValue("y") }

func TestPipeline(t *testing.T) {
	const one, two = "locals { x = a }\n", "locals { x = a }\n-- frozen.tf --\nlocals { y = 1 }\n"
	var (
		aToB      = replacing("a", "b")
		alsoY     = func(p *Pass, f *Finding) { f.Edit(edit.Set(localY(p), "2")) }
		perhapsY  = func(p *Pass, f *Finding) { f.Optional = []OptionalEdit{{edit.Set(localY(p), "2"), "y stays"}} }
		oddMarker = func(_ *Pass, f *Finding) { f.Creates = []addr.Address{addr.Resource("t", "1st")} }
		renumber  = func(p *Pass, f *Finding) { f.Message = fmt.Sprint(len(p.Module.Files()[0].Src)) }
		raise     = func(g Grade) func(*Pass, *Finding) { return func(_ *Pass, f *Finding) { f.Raise(g, f.At, "why") } }
	)
	for _, c := range []struct {
		name, input string
		transforms  []Transform
		decision    Decision
		items       []string // each as LINE GRADE APPLIED
		output      string   // the files that change
		says        string   // in a finding, or in the problem if there is one
		fails       bool
	}{
		{name: "a fix", input: one, transforms: []Transform{aToB}, items: []string{"1 safe true"}, output: "locals { x = b }"},
		{name: "left", input: one, transforms: []Transform{aToB}, decision: Leave, items: []string{"1 safe false"}},
		{name: "suppressed", input: one, transforms: []Transform{aToB}, decision: Suppress},
		{name: "test files", input: "-- a.tftest.hcl --\nvariables { x = [f(a)] }\n-- main.tf --", transforms: []Transform{aToB},
			items: []string{"1 safe true"}, output: "-- a.tftest.hcl --\nvariables { x = [f(b)] }"},
		{name: "an earlier transform sees a later one's result", input: one, transforms: []Transform{replacing("b", "c"), aToB},
			items: []string{"1 safe true", "1 safe true"}, output: "locals { x = c }"},
		{name: "lines are those on disk", input: "locals {\n  x = a\n\n  y = b\n}", transforms: []Transform{replacing("a", "[\n    1,\n  ]"), replacing("b", "c")},
			items: []string{"2 safe true", "4 safe true"}, output: "locals {\n  x = [\n    1,\n  ]\n\n  y = c\n}"},
		{name: "the second of two fixes that clash waits", input: one, transforms: []Transform{{Name: "both", Run: func(p *Pass) []Finding {
			return append(aToB.Run(p), replacing("a", "c").Run(p)...)
		}}}, items: []string{"1 safe true"}, output: "locals { x = b }"},
		{name: "a grade only rises", input: one, transforms: []Transform{replacing("a", "b", raise(GradeReview), raise(GradeSafe))},
			items: []string{"1 review true"}, output: "locals { x = b }", says: "why"},
		{name: "manual is never applied", input: one, transforms: []Transform{replacing("a", "b", raise(GradeManual))}, items: []string{"1 manual false"}, says: "why"},
		{name: "all or nothing", input: two, transforms: []Transform{replacing("a", "b", alsoY)}, items: []string{"1 manual false"}, says: "frozen.tf"},
		{name: "an optional edit", input: one + "locals { y = 1 }", transforms: []Transform{replacing("a", "b", perhapsY)},
			items: []string{"1 safe true"}, output: "locals { x = b }\nlocals { y = 2 }"},
		{name: "an optional edit is left out", input: two, transforms: []Transform{replacing("a", "b", perhapsY)},
			items: []string{"1 safe true"}, output: "locals { x = b }", says: "y stays"},
		{name: "a generated file", input: "# DO NOT EDIT\n" + one, transforms: []Transform{aToB}, items: []string{"2 manual false"}, says: "generated"},
		{name: "an invalid name", input: one, transforms: []Transform{replacing("a", "b", oddMarker)}, items: []string{"1 manual false"}, says: "t.1st"},
		{name: "a fault elsewhere in the file", input: one + "output \"o\" { x = }", transforms: []Transform{aToB}, fails: true, says: "main.tf:2"},
		{name: "a fault in a file that was needed", input: one + "-- b.tf --\nlocals { x = a + }", transforms: []Transform{aToB}, fails: true, says: "b.tf:1"},
		{name: "a result that does not parse", input: one, transforms: []Transform{replacing("a", "(")}, fails: true, says: "bug"},
		{name: "a fix that is new each time", input: one, transforms: []Transform{replacing("a", "[a]", renumber)}, fails: true, says: "bug"},
		{name: "fixes that never end", input: one, transforms: []Transform{aToB, replacing("b", "a")}, fails: true, says: "bug"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := testtree.Parse(c.input).Enter(t)
			tree, err := walk.Find(t.Context(), []string{dir}, walk.Options{})
			if err != nil {
				t.Fatal(err)
			}
			index := deployment.NewIndex(tree, func(string) deployment.Engine { return "" })
			result := Pipeline{
				Transforms: c.transforms,
				Analyses:   &analysis.Shared{Deployments: index},
				Decide:     func(Item) Decision { return c.decision },
				Frozen: func(path string) string {
					return map[string]string{"frozen.tf": "must not change"}[filepath.Base(path)]
				},
			}.Run(index.Load(dir))

			var items []string
			said, output := fmt.Sprint(result.Problems), testtree.Files{}
			for _, item := range result.Items {
				items = append(items, fmt.Sprint(item.Place.Line(), " ", item.Grade, " ", item.Applied))
				said += fmt.Sprint(item.Message, item.Notes)
			}
			for _, change := range result.Changes {
				output[filepath.Base(change.Path)] = string(change.After)
			}
			if !slices.Equal(items, c.items) || !strings.Contains(said, c.says) || c.fails != (len(result.Problems) > 0) {
				t.Errorf("got %q, which say %s; want %q and %q", items, said, c.items, c.says)
			}
			if diff := cmp.Diff(testtree.Parse(c.output), output, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("output (-want +got):\n%s", diff)
			}
		})
	}
}

func TestKept(t *testing.T) {
	keep := func(name, attribute string) config.Keep {
		return config.Keep{Resource: addr.Resource("t", name), Attribute: addr.MustParsePath(attribute)}
	}
	flags, file := []config.Keep{keep("a", "by_flag")}, []config.Keep{keep("", "by_type"), keep("a", "in_file"), keep("b", "by_address")}
	for name, want := range map[string]string{"a": "by_flag", "b": "by_address", "c": "by_type"} {
		kept := Options{Keep: [][]config.Keep{flags, file}}.Kept(addr.Resource("t", name))
		if len(kept) != 1 || kept[0].Attribute.String() != want {
			t.Errorf("t.%s keeps %v, want %s", name, kept, want)
		}
	}
}
