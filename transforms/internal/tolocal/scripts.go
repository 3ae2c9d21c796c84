package tolocal

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/script"
)

// CheckScripts grades a fix that takes away a data source which a command of a script names.
func CheckScripts(p *rewrite.Pass, f *rewrite.Finding, address addr.Address) {
	// A script spells data.TYPE.NAME, which reads as a resource of the type data.TYPE.
	for _, m := range p.Deployments.ScriptsNaming(p.Module.Dir, addr.Resource("data."+address.Type, address.Name)) {
		if m.Role != script.NoArgument {
			f.Raise(rewrite.GradeReview, f.At, p.Deployments.PlaceOfMention(m)+" names "+address.String()+
				", and a command such as -target does nothing with an address that is gone; change that line")
			return
		}
	}
}
