package transforms

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/suggest"
)

// Rename is a request to give something that a module declares another name.
//
//	resource "random_pet" "web" {}  →  resource "random_pet" "app" {}, and a moved block
type Rename struct {
	From, To addr.Address
	// Environment is the user's, as NAME=VALUE. It may set a variable.
	Environment []string
}

// reservedVariables are the names that a module block has for itself.
var reservedVariables = strings.Fields("_ count depends_on for_each lifecycle locals provider providers source version")

// ParseRename reads a request as it is typed. to may be a name alone.
func ParseRename(from, to string) (r Rename, _ error) {
	const forms = "Give TYPE.NAME, data.TYPE.NAME, module.NAME, var.NAME, local.NAME or output.NAME"
	var isAddress bool
	r.From, isAddress = addr.Parse(from)
	switch absolute, _ := addr.ParseAbsolute(from); {
	case strings.Contains(from+to, "["):
		return r, fmt.Errorf("a rename holds for all instances. Give %s and %s without keys", addr.WithoutKeys(from), addr.WithoutKeys(to))
	case absolute.Call != "" && absolute.Exists():
		return r, fmt.Errorf("%s lies in a called module. Give that module's directory as DIR, and %s as FROM", from, absolute.Address)
	case !isAddress || r.From.Kind == addr.KindBuiltIn || r.From.Kind == addr.KindAction:
		return r, fmt.Errorf("%q is no address that can be renamed. %s", from, forms)
	}
	prefix := strings.TrimSuffix(from, r.From.Name)
	r.To = r.From
	r.To.Name = strings.TrimPrefix(to, prefix)
	switch {
	case strings.Contains(r.To.Name, ".") && !strings.HasPrefix(to, prefix):
		return r, fmt.Errorf("a rename changes only the name, so %s cannot become %s. Give %s%s", from, to, prefix, to[strings.LastIndexByte(to, '.')+1:])
	case !hclsyntax.ValidIdentifier(r.To.Name):
		return r, fmt.Errorf("%q is not a valid name. Start with a letter or an underscore, and use only letters, digits, underscores and dashes", r.To.Name)
	case r.To.Kind == addr.KindVariable && slices.Contains(reservedVariables, r.To.Name):
		return r, fmt.Errorf("%q is not a valid name for a variable, since module blocks reserve it. Choose another name", r.To.Name)
	case r.To == r.From:
		return r, fmt.Errorf("%s has that name already. Give a new one as TO", from)
	}
	return r, nil
}

// Transform returns the transform that renames, or refuses to.
func (r Rename) Transform() rewrite.Transform {
	return rewrite.Transform{Name: refactor.Renamer, Run: func(p *rewrite.Pass) []rewrite.Finding {
		file, at := refactor.Declaration(p.Module, r.From)
		if file == nil {
			return r.refuseMissing(p)
		}
		if obstacle := refactor.Obstacle(p, r.From, r.To); obstacle != "" {
			return []rewrite.Finding{rewrite.Refusal(p, obstacle)}
		}
		f := rewrite.Safe(at, r.From.String()+" has its old name").Titled("renames it to " + r.To.String())
		refactor.Rename(p, &f, r.From, r.To)
		if r.From.Kind == addr.KindVariable && p.Deployments.IsRunDirectly(p.Module.Dir) {
			r.gradeByEnvironment(&f)
		}
		return []rewrite.Finding{f}
	}}
}

func (r Rename) gradeByEnvironment(f *rewrite.Finding) {
	from, to := r.From.Name, r.To.Name
	for _, entry := range r.Environment {
		switch name, value, _ := strings.Cut(entry, "="); {
		case name == "TF_VAR_"+from:
			f.Raise(rewrite.GradeReview, f.At, "your environment sets "+name+"; set TF_VAR_"+to+" in its place")
		case name == "TF_VAR_"+to:
			f.Raise(rewrite.GradeReview, f.At, "your environment already sets "+name+"; check that the renamed variable may take that value")
		case strings.HasPrefix(name, "TF_CLI_ARGS") && deployment.SettingPattern(from).MatchString(value):
			f.Raise(rewrite.GradeReview, f.At, "your environment sets "+from+" in "+name+"; change the name to "+to+" there")
		}
	}
}

// refuseMissing has no finding if the rename is done, or if only the other engine's files declare the address.
func (r Rename) refuseMissing(p *rewrite.Pass) []rewrite.Finding {
	onDisk := p.Deployments.Module(p.Module.Dir)
	if declares(onDisk, r.From) || r.IsDone(onDisk) {
		return nil
	}
	known := addr.Strings(append(onDisk.Addresses(), onDisk.Declared("output")...))
	next := suggest.Hint(r.From.String(), known)
	if next == "" {
		next = " Give the directory of the module that declares it as DIR."
	}
	return []rewrite.Finding{rewrite.Refusal(p, "there is no "+r.From.String()+" in this module."+next)}
}

// IsDone reports whether a module has the new name in place of the old.
func (r Rename) IsDone(m *module.Module) bool { return declares(m, r.To) && !declares(m, r.From) }

// LacksMove reports whether the rename needs a moved block that a module does not have.
func (r Rename) LacksMove(m *module.Module) bool {
	return (r.From.IsResource() || r.From.Kind == addr.KindModule) && !slices.Contains(m.Moves().Origins(r.To), r.From)
}

func declares(m *module.Module, address addr.Address) bool {
	file, _ := refactor.Declaration(m, address)
	return file != nil
}
