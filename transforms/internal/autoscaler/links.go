package autoscaler

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// link is a resource that an autoscaler names.
type link struct {
	resource      *module.Decl
	isConditional bool // a condition chooses it
}

// identifiers are the attributes by which an autoscaler names a resource.
var identifiers = []string{"arn", "id", "metadata", "name"}

// links returns the resources of a target's types that an autoscaler refers to, or else the one whose name it spells.
func (f *finder) links(kind kind, scaler *module.Decl, target target) (links []link) {
	value, types := at(scaler, kind.link), strings.Fields(target.types)
	for e := range f.Flow.Expand(value) {
		r := f.identifiedBy(e)
		if r != nil && slices.Contains(types, r.Address.Type) && !slices.ContainsFunc(links, func(l link) bool { return l.resource == r }) {
			links = append(links, link{r, e.IsConditional() && !instances.IsChosenWith(f.Pass, e, r)})
		}
	}
	if links != nil || target.name == "" || !value.Exists() {
		return links
	}
	spelled := spell(f.Flow, value)
	var named []*module.Decl
	for _, resourceType := range types {
		named = append(named, f.namesOf(resourceType, target.name)[spelled[strings.LastIndexByte(spelled, '/')+1:]]...)
	}
	named = slices.DeleteFunc(named, func(r *module.Decl) bool { return f.isElsewhere(scaler, spelled, r) })
	if len(named) != 1 {
		return nil
	}
	return []link{{resource: named[0]}}
}

// identifiedBy returns the managed resource whose identifier an expression reads, or which a for_each goes over.
func (f *finder) identifiedBy(e syntax.Expr) *module.Decl {
	origin := f.Flow.OriginOf(e)
	isLoopedOver := origin.Attribute == "" && e.Arg.Name == "for_each" && e.Parent().Exists() && !f.Flow.OriginOf(e.Parent()).Address.Exists()
	if !origin.Address.IsResource() || !isLoopedOver && !slices.Contains(identifiers, origin.Attribute) {
		return nil
	}
	return f.Module.Lookup(origin.Address)
}

func (f *finder) namesOf(resourceType, name string) map[string][]*module.Decl {
	if f.byName[resourceType] == nil {
		f.byName[resourceType] = map[string][]*module.Decl{}
		for _, r := range f.Module.Resources(resourceType) {
			if value := at(r, name); value.Exists() {
				spelled := spell(f.Flow, value)
				f.byName[resourceType][spelled] = append(f.byName[resourceType][spelled], r)
			}
		}
	}
	return f.byName[resourceType]
}

// isElsewhere reports whether a resource with the right name may still be another one than the autoscaler means.
func (f *finder) isElsewhere(scaler *module.Decl, link string, r *module.Decl) bool {
	for _, place := range []string{"provider", "region", "metadata[0].namespace"} {
		if spell(f.Flow, at(scaler, place)) != spell(f.Flow, at(r, place)) {
			return true
		}
	}
	if strings.Contains(link, "${each.") || strings.Contains(link, "${count.") {
		if scaler.Repetition() == nil || r.Repetition() == nil || spell(f.Flow, scaler.Repetition().Value) != spell(f.Flow, r.Repetition().Value) {
			return true
		}
	}
	// A service's cluster is often an ARN, of which the link holds only the name.
	cluster, isLiteral := f.Flow.Definition(r.Get("cluster")).StringLiteral()
	if owner := f.Module.Lookup(f.Flow.OriginOf(r.Get("cluster")).Address); owner != nil {
		if strings.Contains(link, "${"+owner.Address.Type+".") {
			return !strings.Contains(link, "${"+owner.Address.String()+".") && !strings.Contains(link, "${"+owner.Address.String()+"[")
		}
		cluster, isLiteral = f.Flow.Definition(owner.Get("name")).StringLiteral()
	}
	parts := strings.Split(link, "/")
	return isLiteral && len(parts) == 3 && !strings.Contains(parts[1], "${") && !strings.HasSuffix("/"+cluster, "/"+parts[1])
}

// maxSpelling stops locals that double a string at each step.
const maxSpelling = 1024

// spell returns a text that two values share if they are sure to be equal: the
// literal parts as they are, and the others in ${…}.
func spell(flow *analysis.Flow, value syntax.Expr) string {
	var text strings.Builder
	for stack, steps := []syntax.Expr{value}, 0; value.Exists() && len(stack) > 0; steps++ {
		e := flow.Definition(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		literal, isString := e.StringLiteral()
		switch _, isTemplate := e.Node.(*hclsyntax.TemplateExpr); {
		case isString:
			text.WriteString(literal)
		case isTemplate && steps < maxSpelling:
			parts := e.Children()
			slices.Reverse(parts)
			stack = append(stack, parts...)
		case strings.Trim(e.Text(), "-0123456789") == "":
			text.WriteString(e.Text())
		default:
			text.WriteString("${" + strings.NewReplacer("\x00", "", "/", "\x00").Replace(syntax.Canonical(e.Text())) + "}")
		}
	}
	return text.String()
}
