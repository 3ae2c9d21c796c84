package walk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Name is what a file's name means to the engines.
type Name struct {
	Test     bool
	Override bool
	// Shadows is the name of the file that this one replaces for OpenTofu, or ""
	// if Terraform reads it too.
	Shadows string
}

var suffixes = []struct {
	suffix, shadows string
	test            bool
}{
	{".tf", "", false},
	{".tf.json", "", false},
	{".tofu", ".tf", false},
	{".tofu.json", ".tf.json", false},
	{".tftest.hcl", "", true},
	{".tftest.json", "", true},
	{".tofutest.hcl", ".tftest.hcl", true},
	{".tofutest.json", ".tftest.json", true},
}

// Classify reports whether an engine reads a file of this name. The engines
// skip hidden files. An editor's backup has none of the suffixes.
func Classify(name string) (Name, bool) {
	if strings.HasPrefix(name, ".") {
		return Name{}, false
	}
	for _, s := range suffixes {
		if stem, ok := strings.CutSuffix(name, s.suffix); ok {
			n := Name{Test: s.test, Override: !s.test && (stem == "override" || strings.HasSuffix(stem, "_override"))}
			if s.shadows != "" {
				n.Shadows = stem + s.shadows
			}
			return n, true
		}
	}
	return Name{}, false
}

// IsConfig reports whether an engine reads the file at a path.
func IsConfig(path string) bool {
	_, ok := Classify(filepath.Base(path))
	return ok
}

// HasConfig reports whether a directory holds a file that an engine reads.
func HasConfig(dir string) bool { return slices.ContainsFunc(namesIn(dir), IsConfig) }

// hasModuleFile is HasConfig without the test files.
func hasModuleFile(dir string) bool { return slices.ContainsFunc(namesIn(dir), IsModuleFile) }

// IsModuleFile is IsConfig without the test files.
func IsModuleFile(path string) bool {
	name, ok := Classify(filepath.Base(path))
	return ok && !name.Test
}

func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // what is gone or cannot be listed holds nothing for this user
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// isCache reports whether a directory holds a tool's own copies.
func isCache(name string) bool {
	return name == ".git" || name == ".terraform" || name == ".terragrunt-cache"
}

// isHuge reports whether a directory is so often large and ignored that asking
// git first is cheaper than walking it.
func isHuge(name string) bool { return name == "node_modules" || name == ".venv" }

// IsUnitFile reports whether a file makes its directory a Terragrunt unit.
func IsUnitFile(name string) bool { return name == "terragrunt.hcl" || name == "terragrunt.hcl.json" }

// isToolFile reports whether Terragrunt or Terraform Stacks may call a module from a file.
func isToolFile(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return IsUnitFile(name) || name == "terragrunt.stack.hcl" || strings.HasSuffix(name, ".tfcomponent.hcl") || strings.HasSuffix(name, ".tfstack.hcl") ||
		strings.HasSuffix(name, ".tfcomponent") || strings.HasSuffix(name, ".tfstack")
}

// IsVarFile reports whether a file has the name of a variable file.
func IsVarFile(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(path, ".json"), ".tfvars")
}
