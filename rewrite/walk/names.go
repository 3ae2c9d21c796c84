package walk

import "strings"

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

// isCache reports whether a directory holds a tool's own copies.
func isCache(name string) bool {
	return name == ".git" || name == ".terraform" || name == ".terragrunt-cache"
}

// isHuge reports whether a directory is so often large and ignored that asking
// git first is cheaper than walking it.
func isHuge(name string) bool { return name == "node_modules" || name == ".venv" }

// isLandmark reports whether a file applies to all the directories below it.
func isLandmark(name string) bool {
	return name == ".git" || name == ".terraform-version" || name == ".opentofu-version"
}
