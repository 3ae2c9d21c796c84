// Package versionfile reads the engine versions that version managers and Atlantis
// are told to use, and searches any other text for what looks like one.
package versionfile

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfmend/tfmend/rewrite/diag"
)

// Entry is one version in a file.
type Entry struct {
	IsOpenTofu bool
	Version    string // as it is written
	Line       int    // 0 if the format does not tell
	ForDirs    string // a glob from the file's directory, or "" for all below it
}

// Manager is a program that picks an engine's version, and so a file format.
type Manager int

// The managers.
const (
	Tfenv Manager = iota
	Tofuenv
	Asdf
	Mise
	Tfswitch
	TfswitchTOML
	Atlantis
)

var managersByName = map[string]Manager{
	".terraform-version": Tfenv, ".opentofu-version": Tofuenv, ".tool-versions": Asdf,
	".tfswitchrc": Tfswitch, ".tfswitch.toml": TfswitchTOML, "atlantis.yaml": Atlantis, "atlantis.yml": Atlantis,
}

// miseFiles are globs. Between the dots stands "local", or an environment.
var miseFiles = strings.Fields(`
	mise.toml mise.*.toml .mise.toml .mise.*.toml .rtx.toml .config/mise.toml .config/mise.*.toml
	mise/config*.toml .mise/config*.toml .config/mise/config*.toml .config/mise/conf.d/*.toml mise/conf.d/*.toml .mise/conf.d/*.toml`)

// ManagerOf returns the manager that reads a file, given by its path from the directory that it speaks for.
func ManagerOf(name string) (Manager, bool) {
	if manager, ok := managersByName[name]; ok {
		return manager, true
	}
	return Mise, strings.HasSuffix(name, ".toml") && slices.ContainsFunc(miseFiles, func(glob string) bool {
		matches, _ := path.Match(glob, name) // the globs are valid
		return matches
	})
}

// Variant returns the environment for which mise reads a file, such as "prod" or "local", or "" if it always does.
func Variant(name string) string {
	words := strings.Split(strings.TrimPrefix(path.Base(name), "."), ".")
	if len(words) < 3 || strings.Contains(name, "conf.d/") {
		return ""
	}
	return words[1]
}

// IsConfigDir reports whether a directory, given as for ManagerOf, may hold such files.
func IsConfigDir(name string) bool {
	return slices.ContainsFunc(miseFiles, func(glob string) bool {
		return strings.HasPrefix(glob, name) && strings.HasPrefix(glob[len(name):], "/")
	})
}

// Parse returns the engine versions in a file.
func (m Manager) Parse(path string, content []byte) ([]Entry, *diag.Diagnostic) {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(content)) // it replaces what it cannot decode
	switch m {
	case Asdf:
		return parseToolVersions(text), nil
	case Mise:
		return parseMise(path, text)
	case TfswitchTOML:
		return parseTfswitch(path, text)
	case Atlantis:
		return parseAtlantis(path, text)
	}
	for _, line := range codeLines(text) {
		if line != "" {
			return []Entry{{IsOpenTofu: m == Tofuenv, Version: line}}, nil
		}
	}
	return nil, nil
}

// codeLines returns the lines of a text without their comments and outer spaces.
func codeLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(line, "#")
		lines = append(lines, strings.TrimSpace(code))
	}
	return lines
}

// parseToolVersions takes the first version of a tool. The others are fallbacks.
func parseToolVersions(text string) (entries []Entry) {
	for i, line := range codeLines(text) {
		if words := strings.Fields(line); len(words) > 1 && isEngine(words[0]) {
			entries = append(entries, Entry{IsOpenTofu: isOpenTofu(words[0]), Version: words[1], Line: i + 1})
		}
	}
	return entries
}

// toolName strips the backend and the options from a name such as ubi:opentofu/opentofu[exe=tofu].
func toolName(tool string) string {
	tool, _, _ = strings.Cut(tool, "[")
	return tool[strings.LastIndexAny(tool, ":/")+1:]
}

func isOpenTofu(tool string) bool { return toolName(tool) == "opentofu" || toolName(tool) == "tofu" }
func isEngine(tool string) bool   { return toolName(tool) == "terraform" || isOpenTofu(tool) }

func malformed(path string, line int, err error) *diag.Diagnostic {
	return &diag.Diagnostic{Path: path, Line: line, Message: "this file may pin the engine's version, and cannot be read: " + err.Error() + ". Mend it and run again."}
}
