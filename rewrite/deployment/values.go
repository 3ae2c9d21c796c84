package deployment

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// This file finds what gives a root's variable its value, other than the variable files that can be read.

// SettingPattern matches a command or an environment that sets a variable, with TF_VAR_ or -var.
func SettingPattern(name string) *regexp.Regexp {
	quoted := regexp.QuoteMeta(name)
	return regexp.MustCompile(`TF_VAR_` + quoted + endOfName + `|-var[\s"',=\\-]+` + quoted + `["']?=`)
}

// keyPattern matches a name as a key in HCL, JSON or YAML, also within a shell's quotes.
func keyPattern(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)(?:^|[^\pL\pN_.\n-])` + regexp.QuoteMeta(name) + `\\?"?[ \t]*(?:=[^=]|:)`)
}

// mayGiveValues returns the files of a project that speak of variables in some way, so that each search need not read all.
func (x *Index) mayGiveValues(dir string) []string {
	return slices.Clone(x.setters.Get(x.tree.Project(dir), func() []string {
		paths := x.codeFiles(dir, func(path string) bool { return !walk.IsConfig(path) })
		return filesWhere(paths, func(path string, src []byte) bool {
			return isVarFileTemplate(path) || slices.ContainsFunc([]string{"TF_VAR_", "-var", ".tfvars"}, func(word string) bool { return bytes.Contains(src, []byte(word)) })
		})
	}))
}

func filesWhere(paths []string, holds func(path string, src []byte) bool) []string {
	return walk.SearchTexts(paths, func(path string, src []byte) []string {
		if holds(path, src) {
			return []string{path}
		}
		return nil
	})
}

func isVarFileTemplate(path string) bool {
	return strings.Contains(filepath.Base(path), ".tfvars.") && !walk.IsVarFile(path)
}

// ScriptsSetting returns the places at which a script may set a root's variable, with TF_VAR_ or -var.
func (x *Index) ScriptsSetting(dir, name string) []string {
	pattern, environments := SettingPattern(name), x.environmentFiles(dir)
	scripts := linesIn(slices.DeleteFunc(x.mayGiveValues(dir), func(path string) bool { return slices.Contains(environments, path) }), name, pattern)
	return append(x.placesOf(linesIn(environments, name, pattern)), x.placesAround(dir, scripts)...)
}

var builtName = regexp.MustCompile(`TF_VAR_(?:["']?[$%{]|["']\s*\+)`)

// ScriptsSettingAny returns the places at which a script builds the name after TF_VAR_, and so may set any of a root's variables.
func (x *Index) ScriptsSettingAny(dir string) []string {
	return x.placesAround(dir, linesIn(x.mayGiveValues(dir), "TF_VAR_", builtName))
}

// TerratestVars returns the places at which a Terratest may set a root's variable.
func (x *Index) TerratestVars(dir, name string) []string {
	code := x.codeFiles(dir, func(path string) bool { return filepath.Ext(path) == ".go" && !script.IsVendoredGo(path) })
	tests := filesWhere(code, func(_ string, src []byte) bool { return bytes.Contains(src, []byte("terraform.Options")) })
	return x.placesAround(dir, linesIn(tests, name, regexp.MustCompile(`"`+regexp.QuoteMeta(name)+`"(?::|\]\s*=[^=])`)))
}

var environmentFile = regexp.MustCompile(`^\.env(rc)?($|[.-])|\.env$|^\.?mise\..*toml$`)

// environmentFiles returns the files that fill a shell's environment, at and above a root and its units. git often ignores them.
func (x *Index) environmentFiles(dir string) (paths []string) {
	for _, scope := range x.scopesOver(dir) {
		if !walk.Within(x.tree.Project(dir), scope) {
			continue
		}
		entries, _ := os.ReadDir(scope) // what cannot be listed holds nothing for this user's shell either
		for _, entry := range entries {
			if !environmentFile.MatchString(entry.Name()) {
				continue
			}
			if target, err := filepath.EvalSymlinks(filepath.Join(scope, entry.Name())); err == nil && !slices.Contains(paths, target) {
				paths = append(paths, target)
			}
		}
	}
	return paths
}

// UnitInputs returns the places at which the settings of a module's Terragrunt units may give it an input.
func (x *Index) UnitInputs(dir, name string) []string {
	if x.Units(dir) == nil {
		return nil
	}
	return x.placesAround(dir, x.linesWith(dir, name, keyPattern(name), func(path string) bool {
		if !slices.Contains([]string{".hcl", ".json", ".yaml", ".yml"}, filepath.Ext(path)) {
			return false
		}
		_, isCI := x.isCI(path)
		return !isCI && !walk.IsConfig(path) && !walk.IsVarFile(path)
	}))
}

var writesVarFile = regexp.MustCompile(`(?:[^-=]>|\btee\s+(?:-a\s+)?)\s*[^\s<>]*\.tfvars\b`)

// VarFileSources returns the places at which a variable may be set in what a variable file is made from:
// a template or a sample such as terraform.tfvars.tpl, or a script that writes one.
func (x *Index) VarFileSources(dir, name string) []string {
	sources := filesWhere(slices.DeleteFunc(x.mayGiveValues(dir), walk.IsVarFile), func(path string, src []byte) bool {
		return isVarFileTemplate(path) || bytes.Contains(src, []byte(".tfvars")) && writesVarFile.Match(src)
	})
	return x.placesAround(dir, linesIn(sources, name, keyPattern(name)))
}

// namedVarFiles returns the files that scripts and settings give a root or a unit as variable files, whatever their names.
func (x *Index) namedVarFiles(dir string) (paths []string) {
	for _, file := range x.varFilesInScripts(dir) {
		paths = append(paths, filepath.Join(dir, file))
	}
	if x.StatedVarFiles != nil {
		for _, pattern := range x.StatedVarFiles(dir) {
			matches, _ := filepath.Glob(walk.Resolve(dir, pattern)) // what is no pattern names no file
			paths = append(paths, matches...)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.IsDir() || walk.IsConfig(path)
	})
}

// UnseenVarFiles returns the places at which a script may give a root a variable file that is nowhere in sight, as one that CI fetches.
func (x *Index) UnseenVarFiles(dir string) []string {
	flags := x.flagsFor(dir, "var-file")
	if flags == nil {
		return nil
	}
	seen := slices.Concat(x.namedVarFiles(dir), x.filesAround(dir, "*.tfvars", "*.tfvars.json"))
	for _, file := range x.surveyOf(dir).files {
		if walk.IsVarFile(file.path) {
			seen = append(seen, file.path)
		}
	}
	var unseen []line
	for _, flag := range flags {
		// The directory that the command runs in is often unknown, so the name alone decides.
		pattern := filepath.Base(scriptVariable.ReplaceAllString(flag.value, "*"))
		isMeant := func(path string) bool {
			matches, _ := filepath.Match(pattern, filepath.Base(path)) // what is no pattern names no file
			return matches
		}
		if flag.value != "" && !script.IsProse(flag.path) && !slices.ContainsFunc(seen, isMeant) {
			unseen = append(unseen, line{flag.path, flag.line})
		}
	}
	return x.placesAround(dir, slices.Compact(unseen))
}
