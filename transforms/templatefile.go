package transforms

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/templatefile"
	"github.com/tfmend/tfmend/transforms/internal/tolocal"
)

// TemplateFile replaces what the archived template provider did.
//
//	data "template_file" "a" { template = file("a.tpl") }  →  locals { a = templatefile("a.tpl", {}) }
var TemplateFile = rewrite.Transform{
	Name:    "template-file",
	Needles: syntax.Words("template_file", "template_cloudinit_config", "template_dir", "mock_provider"),
	OptIn:   true,
	Group:   Legacy,
	Signs:   syntax.Words(`"template_file"`, `"template_cloudinit_config"`, `"template_dir"`),
	Run: func(p *rewrite.Pass) []rewrite.Finding {
		return slices.Concat(tolocal.All(p, templatefile.Schema, templatefile.Build), templatefile.CloudInit(p), templateResources(p))
	},
}

// templateResources reports the provider's managed resources, which are in the state and so cannot just become something else.
func templateResources(p *rewrite.Pass) (found []rewrite.Finding) {
	const forget = ", and take it out of the state with a removed block"
	for _, kind := range []struct{ resourceType, nextStep string }{
		{"template_file", `change it to data "template_file" and run again` + forget},
		{"template_cloudinit_config", `change it to data "cloudinit_config"` + forget},
		{"template_dir", "use a local_file with for_each = fileset(…) and content = templatefile(…), or the module hashicorp/dir/template" + forget},
	} {
		for _, r := range p.Module.Resources(kind.resourceType) {
			found = append(found, rewrite.Manual(r.Header, "this resource needs the archived template provider; "+kind.nextStep))
		}
	}
	return found
}
