package autoscaler

import (
	"cmp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// discoveryTag is the key by which the cluster autoscaler finds its groups, whatever the value is.
const discoveryTag = "k8s.io/cluster-autoscaler/enabled"

// addTaggedGroups finds the groups that carry the tag themselves.
func (f *finder) addTaggedGroups() {
	for _, group := range []target{{types: "aws_autoscaling_group", count: "desired_capacity"}, {types: "aws_eks_node_group", count: "scaling_config[0].desired_size"}} {
		for _, r := range f.Module.Resources(group.types) {
			isTagged, isSure := f.discovery(r)
			owner := Owner{Name: clusterAutoscaler}
			switch {
			case !isTagged:
				continue
			case !isSure:
				owner.Doubt = conditional
			case f.isFixed(groupBounds(nil, r)):
				owner.Doubt = fixed
			}
			f.add(r, addr.MustParsePath(group.count), at(r, group.count), owner)
		}
	}
}

// discovery reports whether a group's tags hold the key, and whether they always do, with a value that does not say no.
func (f *finder) discovery(r *module.Decl) (isTagged, isSure bool) {
	isSure = true
	for _, arg := range r.Arguments() {
		if name := flow.SettingName(arg); name != "tag" && name != "tags" {
			continue
		}
		for v := range f.Flow.ExpandWithInputs(arg.Value) {
			if text, _ := v.StringLiteral(); text == discoveryTag {
				isTagged = true
				isSure = isSure && v.Scope == f.Flow.Scope && v.Arg.Block.Kind != "variable" && f.isAlwaysIn(v.Expr, arg.Value)
			}
		}
	}
	return isTagged, isSure
}

// isAlwaysIn reports whether no condition lies between a tag's key and an argument, and the tag's value is not false.
func (f *finder) isAlwaysIn(key, argument syntax.Expr) bool {
	value := key.Arg.Block.Get("value")
	for outer := key; outer.Exists() && !value.Exists(); outer = outer.Parent() {
		value = cmp.Or(outer.Field(discoveryTag), outer.Field("value"))
	}
	for e := range f.Flow.Expand(argument) {
		if e.IsConditional() && slices.Contains(slices.Collect(f.Flow.Expand(e)), key) {
			return false
		}
	}
	isSwitched := key.Arg.Block.Kind == "content" && instances.MayBeEmpty(f.Pass, key.Arg.Block.Parent.Get("for_each"))
	_, isLiteral := f.Flow.Definition(value).Literal()
	return !isSwitched && isLiteral && !f.Flow.Definition(value).Is(false)
}
