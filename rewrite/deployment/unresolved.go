package deployment

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// UnresolvedCaller is something that may call a module, where the source alone cannot tell.
type UnresolvedCaller struct {
	Dir string
	Why string // a clause that names it

	source sourcePattern
}

// UnresolvedCallers returns what may reach a module without being a known caller.
func (x *Index) UnresolvedCallers(dir string) (found []UnresolvedCaller) {
	top := x.tree.Top(dir)
	all := x.unresolved.Get(top, func() []UnresolvedCaller { return x.findUnresolved(top) })
	if all == nil {
		return nil
	}
	lineage := append([]string{dir}, x.Ancestors(dir)...)
	for _, caller := range all {
		// A module cannot call itself or one of its own callers.
		callees := lineage
		if caller.Dir == dir {
			callees = nil
		}
		if slices.ContainsFunc(callees, func(callee string) bool { return callee != caller.Dir && caller.source.mayName(caller.Dir, callee) }) {
			found = append(found, caller)
		}
	}
	return found
}

func (x *Index) findUnresolved(top string) (found []UnresolvedCaller) {
	for _, dir := range x.tree.ComputingCallers {
		if walk.Within(top, dir) {
			found = append(found, x.computedCalls(x.Module(dir))...)
		}
	}
	for _, caller := range x.units().unresolved {
		if walk.Within(top, caller.Dir) {
			found = append(found, caller)
		}
	}
	for _, path := range x.tree.List(top).Hidden {
		if walk.IsConfig(path) || walk.IsUnitFile(filepath.Base(path)) {
			dir := filepath.Dir(path)
			found = append(found, UnresolvedCaller{Dir: dir, Why: "the sparse checkout hides " + x.Show(dir) + ", which may call this module"})
			break // one is reason enough, and there may be thousands
		}
	}
	for _, failure := range x.tree.Unseen {
		if walk.Within(top, failure.Path) {
			found = append(found, UnresolvedCaller{Dir: failure.Path, Why: x.Show(failure.Path) + " cannot be read, and may call this module"})
		}
	}
	return found
}

// computedCalls returns the module blocks whose source is computed, as OpenTofu allows, or absolute.
func (x *Index) computedCalls(m *module.Module) (found []UnresolvedCaller) {
	for _, b := range m.BlocksMatching("module", syntax.ComputedSource) {
		source := b.Get("source")
		switch text, isLiteral := source.StringLiteral(); {
		case !source.Exists():
		case filepath.IsAbs(text): // an engine links to it, and a plan does not say that it is local
			why := "the source at " + x.PlaceOf(source.Arg) + " is an absolute path, which tfmend does not follow"
			found = append(found, UnresolvedCaller{Dir: m.Dir, Why: why, source: sourcePattern{text}})
		case !isLiteral:
			why := "the source at " + x.PlaceOf(source.Arg) + " is computed, and may name this module"
			found = append(found, UnresolvedCaller{Dir: m.Dir, Why: why, source: patternOf(m, source, maxSourceDepth)})
		}
	}
	return found
}

// maxSourceDepth bounds the locals that are followed, of which each may use several others.
const maxSourceDepth = 5

func patternOf(m *module.Module, e syntax.Expr, depth int) sourcePattern {
	if text, ok := e.StringLiteral(); ok {
		return sourcePattern{text}
	}
	if ref, _ := module.PathRef(e); ref.Address.Kind == addr.KindLocal && len(ref.Rest) == 0 && depth > 0 {
		return patternOf(m, m.LocalValue(ref.Address.Name), depth-1)
	}
	if _, isTemplate := e.Inner().Node.(*hclsyntax.TemplateExpr); !isTemplate {
		return anyText
	}
	pattern := sourcePattern{""}
	for _, part := range e.Inner().Children() {
		pattern = pattern.then(patternOf(m, part, depth))
	}
	return pattern
}

// sourcePattern holds the literal parts of a source, with unknown text between them. Empty, it is any text.
type sourcePattern []string

var anyText = sourcePattern{"", ""}

func (p sourcePattern) then(next sourcePattern) sourcePattern {
	last := len(p) - 1
	return slices.Concat(p[:last], sourcePattern{p[last] + next[0]}, next[1:])
}

func (p sourcePattern) isRemote() bool {
	return slices.ContainsFunc(p, func(part string) bool {
		return strings.Contains(part, "::") || strings.Contains(part, "://") || strings.Contains(part, "?") || strings.Contains(part, ".git/")
	}) || strings.HasPrefix(p[0], "git@") || strings.HasPrefix(p[0], "github.com/") || strings.HasPrefix(p[0], "bitbucket.org/")
}

// mayName reports whether the source, written in from, can be that of a directory.
func (p sourcePattern) mayName(from, dir string) bool {
	if len(p) == 0 {
		return true
	}
	start, target := p[0], filepath.ToSlash(dir)
	if !filepath.IsAbs(start) {
		start = filepath.ToSlash(from) + "/" + start
	}
	start = filepath.ToSlash(filepath.Clean(start))
	switch {
	case p.isRemote():
		return false
	case len(p) == 1:
		return start == target
	case strings.Trim(p[0], "./") != "" && !strings.HasPrefix(target, start): // after dots alone, the unknown part may go further up
		return false
	}
	end := strings.TrimRight(strings.ReplaceAll(p[len(p)-1], "//", "/"), "/")
	if up := strings.LastIndex(end+"/", "./"); up >= 0 {
		end = end[up+1:]
	}
	return strings.HasSuffix(target, end)
}
