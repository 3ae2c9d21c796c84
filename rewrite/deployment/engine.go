package deployment

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/module"
)

// Engine is the program that runs a configuration. The zero value is undecided.
type Engine string

// The engines, by the name of their command.
const (
	Terraform Engine = "terraform"
	OpenTofu  Engine = "tofu"
)

// title returns the product's name.
func (e Engine) title() string {
	if e == OpenTofu {
		return "OpenTofu"
	}
	return "Terraform"
}

func (e Engine) versionFile() string {
	if e == OpenTofu {
		return ".opentofu-version"
	}
	return ".terraform-version"
}

// Engine returns the engine of the module in dir: the user's choice, else what
// the module's files show, else what those of its callers show, else Terraform.
func (x *Index) Engine(dir string) Engine {
	if chosen := x.chosenEngine(dir); chosen != "" {
		return chosen
	}
	for _, at := range x.SearchCallers(&x.engineSearch, dir, func(at string) bool { return x.pinsOf(at).engine != "" }) {
		if evident := x.pinsOf(at).engine; evident != "" {
			return evident
		}
	}
	return Terraform
}

func (x *Index) evidentEngine(m *module.Module) Engine {
	hasTofuFile := slices.ContainsFunc(m.Files(), func(f *module.File) bool { return f.Shadows != "" })
	if hasTofuFile || x.tree.Nearest(m.Dir, OpenTofu.versionFile()) != "" {
		return OpenTofu
	}
	lock, err := x.loader.ReadFile(filepath.Join(m.Dir, ".terraform.lock.hcl"))
	switch {
	case err != nil:
		return ""
	case bytes.Contains(lock, []byte(".opentofu.")), bytes.Contains(lock, []byte(`"tofu init"`)):
		return OpenTofu
	}
	return Terraform
}
