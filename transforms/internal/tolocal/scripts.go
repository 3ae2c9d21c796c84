package tolocal

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
)

// CheckScripts grades a fix that takes away a data source which code outside the
// module names: a script, or what Terragrunt adds to the module.
func CheckScripts(p *rewrite.Pass, f *rewrite.Finding, address addr.Address) {
	if mentions := p.Deployments.ScriptsNaming(p.Module.Dir, address); mentions != nil {
		f.Raise(rewrite.GradeReview, f.At, p.Deployments.PlaceOfMention(mentions[0][0])+" names "+address.String()+", which will be gone; change that line")
	}
}
