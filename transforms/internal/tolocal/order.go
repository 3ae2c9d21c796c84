package tolocal

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// A data source waits for the resources that it names while they have changes
// pending. A local waits only for values that are not known yet.

// DependsOn returns the entries of depends_on.
func (l *Layer) DependsOn() []module.Ref {
	return slices.Collect(module.References(l.Get("depends_on")))
}

// LostDependencies returns the entries of depends_on that none of the inputs leads to.
func (l *Layer) LostDependencies(inputs []syntax.Expr) []module.Ref {
	return slices.DeleteFunc(l.DependsOn(), func(entry module.Ref) bool {
		return slices.ContainsFunc(inputs, func(e syntax.Expr) bool { return l.Pass.Flow.Chain(e, entry.Address) != nil })
	})
}

// computesOnly lists the data sources that read nothing outside, so that it is all one when they are read.
var computesOnly = []string{"template_file", "template_cloudinit_config", "cloudinit_config", "null_data_source", "aws_iam_policy_document"}

// CheckEarlyReaders grades the data sources and providers that waited for a resource only through this one.
func (l *Layer) CheckEarlyReaders() {
	var awaited addr.Address
	for ref := range l.merged.References() {
		if ref.Address.IsResource() || ref.Arg.Name == "depends_on" {
			awaited = ref.Address
		}
	}
	if !awaited.Exists() {
		return
	}
	for _, s := range l.sinks {
		if reader := s.block(); reader.Kind == addr.KindData && !slices.Contains(computesOnly, reader.Type) || s.Block.Top().Kind == "provider" {
			l.Raise(rewrite.GradeReview, l.At, s.String()+" waited through it for changes to "+awaited.String()+
				", and now gets any value that is known in the plan; if it must still wait, give it a depends_on")
			return
		}
	}
}
