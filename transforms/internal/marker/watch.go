package marker

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Watch returns the entries by which r is replaced when a value changes. A managed
// resource is watched directly where that works, and anything else through a marker.
func (s *Set) Watch(f *rewrite.Finding, r *module.Decl, value syntax.Expr, name string) (entries []string) {
	parts := Parts(s.pass, r, value)
	if parts == nil {
		parts = []syntax.Expr{value}
	}
	for _, part := range parts {
		if entry := s.entry(f, r, part, name); !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (s *Set) entry(f *rewrite.Finding, r *module.Decl, value syntax.Expr, name string) string {
	p := s.pass
	ref, isRef := module.PathRef(value)
	if !isRef || !IsWatchable(ref) || p.Module.Lookup(ref.Address) == nil {
		return s.Hold(f, r, value, name)
	}
	if lacking := LacksKey(p, ref); lacking != "" {
		f.Raise(rewrite.GradeManual, f.At, lacking)
		return ""
	}
	if why, held := NeedsMarker(p, r, ref, MayBeAbsent(p, r, ref)); why != "" {
		f.Note(why + ", so it watches a marker")
		AdviseIndirect(p, f, r, ref)
		return s.Hold(f, r, held, name)
	}
	why, repair := NeverFires(p, ref)
	if MayNeverFire(p, ref) || why != "" && repair == "" {
		return s.Hold(f, r, value, name)
	}
	if cycle := Cycle(p, r, value); cycle != "" {
		f.Raise(rewrite.GradeManual, f.At, cycle)
	}
	AdviseDirect(p, f, r, ref)
	NoteTwoReasons(f, r, value)
	if why != "" {
		f.Note(why + ", so it watches " + repair)
		return repair
	}
	return edit.Code(value)
}

// Parts takes apart the lists, objects, locals and hashes around whole resources, which can
// then be watched themselves. It returns nil if the value holds none that way.
func Parts(p *rewrite.Pass, r *module.Decl, value syntax.Expr) (parts []syntax.Expr) {
	if _, args := p.Flow.Definition(value).Call(); analysis.IsDigest(p.Flow.Definition(value)) && len(args) == 1 {
		parts = partsOf(p, r, args[0])
		if slices.ContainsFunc(parts, func(part syntax.Expr) bool { return !IsWholeResource(part) }) {
			return nil // the hash may be there to hide a secret
		}
		return parts
	}
	return partsOf(p, r, value)
}

func partsOf(p *rewrite.Pass, r *module.Decl, value syntax.Expr) (parts []syntax.Expr) {
	if ref, isRef := module.PathRef(value); isRef && ref.Address.IsResource() || !p.HoldsResource(value) {
		return nil
	}
	seen := map[syntax.Expr]bool{}
	var split func(syntax.Expr)
	split = func(e syntax.Expr) {
		defined := p.Flow.Definition(e)
		if _, isLiteral := e.Literal(); isLiteral || seen[defined] {
			return
		}
		seen[defined] = true
		elements, isList := defined.List()
		items, isObject := defined.Object()
		splat, isSplat := defined.Node.(*hclsyntax.SplatExpr)
		switch {
		case (isList || isObject) && len(defined.Children()) == 0:
		case !p.HoldsResource(e):
			parts = append(parts, e)
		case isList, isObject && defined.ComputedKeys() == nil:
			for _, item := range items {
				elements = append(elements, item.Value)
			}
			for _, element := range elements {
				split(element)
			}
		case gathered(defined) != nil:
			for _, arg := range gathered(defined) {
				split(arg)
			}
		case isSplat && splat.Each == splat.Item:
			split(defined.At(splat.Source))
		default:
			parts = append(parts, ownInstance(p, r, defined))
		}
	}
	split(value)
	if !slices.ContainsFunc(parts, IsWholeResource) {
		return nil
	}
	return parts
}

// gathered returns the arguments of a call that only collects or encodes them.
// A merge with a resource itself does more: it can replace some of its attributes.
func gathered(call syntax.Expr) []syntax.Expr {
	function, args := call.Call()
	if slices.Contains([]string{"concat", "flatten", "jsonencode", "tolist", "tomap", "toset", "values", "yamlencode"}, function) ||
		function == "merge" && !slices.ContainsFunc(args, IsWholeResource) {
		return args
	}
	return nil
}

// ownInstance turns each.value into the instance that it is, where r has one for each instance of a resource.
func ownInstance(p *rewrite.Pass, r *module.Decl, e syntax.Expr) syntax.Expr {
	ref, _ := module.PathRef(e)
	over, _ := module.PathRef(p.Flow.Definition(r.Get("for_each")))
	if ref.Address == addr.EachValue && len(ref.Rest) == 0 && over.Address.IsResource() && len(over.Rest) == 0 {
		return snippet(r, over.Address.String()+"[each.key]", e)
	}
	return e
}

// IsWholeResource reports whether an expression is a managed resource, or an instance that an entry can name.
func IsWholeResource(e syntax.Expr) bool {
	ref, isRef := module.PathRef(e)
	return isRef && IsWatchable(ref) && len(ref.Attribute()) == 0
}

// snippet parses code that is put together from valid parts, and otherwise returns what it stands for.
func snippet(r *module.Decl, code string, original syntax.Expr) syntax.Expr {
	value, err := syntax.Snippet(strings.TrimSpace(code), r.Block)
	if err != nil {
		return original
	}
	return value
}
