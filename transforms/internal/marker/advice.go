package marker

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Advise says when a marker may fire though its value has not changed.
func Advise(m *module.Module, f *rewrite.Finding, r *module.Decl, value syntax.Expr) {
	seen := map[string]bool{}
	var advise func(*module.Module, syntax.Expr)
	advise = func(m *module.Module, value syntax.Expr) {
		for e := range m.Expand(value) {
			switch ref, _ := module.RefAt(e); {
			case ref.Root() == "data":
				f.Raise(rewrite.GradeReview, f.At, "a marker over "+ref.Address+" fires whenever its read is deferred, changed or not")
			case ref.Root() == "module":
				f.Raise(rewrite.GradeReview, f.At, "a marker over an output of "+ref.Address+" fires whenever that is unknown in a plan, changed or not")
			case ref.Root() == "var" && !seen[m.Dir+ref.Address]:
				seen[m.Dir+ref.Address] = true
				m.EachCall(func(caller *module.Module, call *module.Decl) { advise(caller, call.Get(ref.Name())) })
			case isClock(e):
				f.Raise(rewrite.GradeReview, f.At, e.Text()+" changes on every run, so every apply after the first replaces "+r.Address)
			}
		}
	}
	advise(m, value)
}

func isClock(e syntax.Expr) bool {
	function, _ := e.Call()
	return e == e.Inner() && slices.Contains([]string{"timestamp", "plantimestamp", "uuid", "bcrypt"}, function)
}

// AdviseDirect says when watching a resource itself fires unasked, or fails.
func AdviseDirect(m *module.Module, f *rewrite.Finding, r *module.Decl, entry module.Ref) {
	watched := m.Lookup(entry.Address)
	if arg, own := watched.Repetition(), r.Repetition(); arg != nil && (own == nil || own.Value.Text() != arg.Value.Text()) {
		if _, isLiteral := arg.Value.Literal(); !isLiteral || arg.Value.Text() == "0" {
			f.Raise(rewrite.GradeReview, f.At, "the plan fails whenever "+watched.Address+" lacks the instance that is watched, or has none")
		}
	}
	for _, name := range watched.Written() {
		if !watched.Ignores(name) && slices.ContainsFunc(slices.Collect(m.Expand(watched.Get(name))), isClock) {
			f.Raise(rewrite.GradeReview, f.At, "the "+name+" of "+watched.Address+" changes on every run, so the next apply may replace "+r.Address+", and every one after it")
		}
	}
}

// NoteTwoReasons says so if the watched value is also set on r's own arguments.
func NoteTwoReasons(f *rewrite.Finding, r *module.Decl, value syntax.Expr) {
	watched := map[string]bool{}
	for ref := range module.References(value) {
		watched[ref.Text()] = ref.Root() != "count" && ref.Address != "each.key"
	}
	for ref := range r.References() {
		name := ref.Arg.Name
		for b := ref.Arg.Block; b.Parent != nil; b = b.Parent {
			name = b.Kind
		}
		if watched[ref.Text()] && !module.IsMetaArgument(name) && !r.Ignores(name) {
			f.Notes = append(f.Notes, ref.Text()+" is also set in "+name+", so the resource now has two reasons to move: a change that would have updated it replaces it")
			return
		}
	}
}
