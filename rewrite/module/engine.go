package module

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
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
func (w *Workspace) Engine(dir string) Engine {
	if chosen := w.chosen(dir); chosen != "" {
		return chosen
	}
	for _, at := range w.suspects("engine", dir, func(at string) bool { return w.limitsOf(at).engine != "" }) {
		if evident := w.limitsOf(at).engine; evident != "" {
			return evident
		}
	}
	return Terraform
}

// Engine returns the engine that runs the module.
func (m *Module) Engine() Engine { return m.workspace.Engine(m.Dir) }

func (m *Module) evidentEngine() Engine {
	hasTofuFile := slices.ContainsFunc(m.files, func(f *File) bool { return f.Shadows != "" })
	if hasTofuFile || m.workspace.tree.Nearest(m.Dir, OpenTofu.versionFile()) != "" {
		return OpenTofu
	}
	lock, err := os.ReadFile(filepath.Join(m.Dir, ".terraform.lock.hcl"))
	switch {
	case err != nil:
		return ""
	case bytes.Contains(lock, []byte(".opentofu.")), bytes.Contains(lock, []byte(`"tofu init"`)):
		return OpenTofu
	}
	return Terraform
}
