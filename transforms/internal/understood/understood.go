// Package understood lists what tfmend knows in a resource that it moves or marks.
// A fix is safe only within these lists; anything else makes it review.
package understood

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var (
	metaArguments     = strings.Fields("count for_each provider depends_on lifecycle provisioner connection")
	lifecycleSettings = strings.Fields("create_before_destroy prevent_destroy ignore_changes replace_triggered_by precondition postcondition enabled action_trigger")
	provisioners      = strings.Fields("file local-exec remote-exec")
)

// Body checks all of a resource whose type has only the given arguments.
func Body(f *rewrite.Finding, r *module.Decl, arguments ...string) {
	for _, b := range r.All {
		allowOnly(f, b, slices.Concat(metaArguments, arguments), "")
		for _, provisioner := range b.Nested("provisioner") {
			if len(provisioner.Labels) != 1 || !slices.Contains(provisioners, provisioner.Labels[0]) {
				unknown(f, provisioner.Header, "the provisioner "+strings.Join(provisioner.Labels, " "))
			}
		}
	}
	Lifecycle(f, r)
}

// Lifecycle checks the lifecycle settings of a resource. Its other arguments are its provider's.
func Lifecycle(f *rewrite.Finding, r *module.Decl) {
	for _, b := range r.All {
		for _, lifecycle := range b.Nested("lifecycle") {
			allowOnly(f, lifecycle, lifecycleSettings, "the lifecycle setting ")
		}
		for _, escape := range b.Nested("_") {
			f.Raise(rewrite.GradeManual, escape.Header, "tfmend does not read an escaping block; move its arguments into the resource and run again")
		}
	}
}

func allowOnly(f *rewrite.Finding, b *syntax.Block, known []string, kind string) {
	for _, arg := range b.Args {
		if !slices.Contains(known, arg.Name) {
			unknown(f, arg.NameRange, cmp.Or(kind, "the argument ")+arg.Name)
		}
	}
	for _, nested := range b.Blocks {
		if !slices.Contains(known, nested.Kind) {
			unknown(f, nested.Header, cmp.Or(kind, "the block ")+nested.Kind)
		}
	}
}

func unknown(f *rewrite.Finding, at hcl.Range, what string) {
	f.Raise(rewrite.GradeReview, at, "tfmend does not know "+what+", so it cannot tell what the fix does to it")
}
