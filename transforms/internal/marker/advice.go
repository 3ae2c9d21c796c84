package marker

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// Advise says when a marker may fire though its value has not changed.
func Advise(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl, value syntax.Expr) {
	for v := range p.Flow.ExpandWithInputs(value) {
		switch ref, _ := module.RefAt(v.Expr); {
		case ref.Address.Kind == addr.KindData:
			f.Raise(rewrite.GradeReview, f.At, "a marker over "+ref.Address.String()+" fires whenever its read is deferred, changed or not")
		case ref.Address.Kind == addr.KindModule:
			f.Raise(rewrite.GradeReview, f.At, "a marker over an output of "+ref.Address.String()+" fires whenever that is unknown in a plan, changed or not")
		case analysis.IsClock(v.Expr):
			f.Raise(rewrite.GradeReview, f.At, v.Text()+" changes on every run, so every apply after the first replaces "+r.Address.String())
		}
	}
}

// AdviseDirect says when watching a resource itself fires unasked, or fails.
func AdviseDirect(p *rewrite.Pass, f *rewrite.Finding, r *module.Decl, entry module.Ref) {
	watched := p.Module.Lookup(entry.Address)
	if key := entry.Rest; len(key) > 0 && key[0].Bracket && !instances.Mirrors(p, r, watched) {
		if _, isLiteral := watched.Get("count").Literal(); !isLiteral {
			f.Raise(rewrite.GradeReview, f.At, "the plan fails whenever "+watched.Address.String()+" lacks the instance that is watched")
		}
	}
	adviseClock(p, f, r, watched)
}

// adviseClock says so if the watched resource changes on every run.
func adviseClock(p *rewrite.Pass, f *rewrite.Finding, r, watched *module.Decl) {
	for _, name := range watched.WrittenArguments() {
		if !watched.Ignores(name) && slices.ContainsFunc(slices.Collect(p.Flow.Expand(watched.Get(name))), analysis.IsClock) {
			f.Raise(rewrite.GradeReview, f.At, "the "+name+" of "+watched.Address.String()+" changes on every run, so the next apply may replace "+r.Address.String()+", and every one after it")
		}
	}
}

// NoteTwoReasons says so if the watched value is also set on r's own arguments.
func NoteTwoReasons(f *rewrite.Finding, r *module.Decl, value syntax.Expr) {
	watched := map[string]bool{}
	for ref := range module.References(value) {
		watched[ref.Text()] = !ref.Address.IsBuiltIn("count") && ref.Address != addr.EachKey
	}
	for ref := range r.References() {
		name := flow.SettingName(ref.Arg)
		if watched[ref.Text()] && !module.IsMetaArgument(name) && !r.Ignores(name) {
			f.Notes = append(f.Notes, ref.Text()+" is also set in "+name+", so a change that would have updated the resource in place now replaces it")
			return
		}
	}
}
