package autoscaler

import (
	"cmp"
	"slices"
	"strings"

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
var identifiers = []string{"arn", "id", "metadata", "name", "replication_group_id", "resources", "self_link"}

// links returns the resources of a target's types that an autoscaler refers to, or else the one whose name it spells.
func (f *finder) links(kind kind, scaler *module.Decl, target target) (links []link) {
	value, types := at(scaler, kind.link), strings.Fields(target.types)
	for e := range f.Flow.Expand(value) {
		r := f.identifiedBy(e)
		if r != nil && slices.Contains(types, r.Address.Type) && !slices.ContainsFunc(links, func(l link) bool { return l.resource == r }) {
			links = append(links, link{r, e.IsConditional() && !instances.IsChosenWith(f.Pass, e, r)})
		}
	}
	// One autoscaler has one target, so among several that always exist, something chooses.
	if len(links) > 1 && instances.AtMostOne(f.Pass, scaler) {
		for i, l := range links {
			links[i].isConditional = l.isConditional || instances.Of(f.Pass, l.resource) == instances.Some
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
	for place, ifUnset := range map[string]string{"provider": "", "region": "", "metadata[0].namespace": "default"} {
		isCopied := f.Flow.OriginOf(at(scaler, place)).Address == r.Address
		if !isCopied && cmp.Or(spell(f.Flow, at(scaler, place)), ifUnset) != cmp.Or(spell(f.Flow, at(r, place)), ifUnset) {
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
