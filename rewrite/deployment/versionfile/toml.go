package versionfile

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/tfmend/tfmend/rewrite/diag"
)

func tomlFault(path string, err error) *diag.Diagnostic {
	line := 0
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = fault.Position()
	}
	return malformed(path, line, err)
}

func parseMise(path, text string) (entries []Entry, _ *diag.Diagnostic) {
	var file struct{ Tools map[string]any } // mise takes a string, a table, or a list of either
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, tomlFault(path, err)
	}
	for _, tool := range slices.Sorted(maps.Keys(file.Tools)) {
		if version := firstVersion(file.Tools[tool]); isEngine(tool) && version != "" {
			entries = append(entries, Entry{IsOpenTofu: isOpenTofu(tool), Version: version})
		}
	}
	return entries, nil
}

func firstVersion(setting any) string {
	switch setting := setting.(type) {
	case string:
		return setting
	case []any:
		if len(setting) > 0 {
			return firstVersion(setting[0])
		}
	case map[string]any:
		return cmp.Or(firstVersion(setting["version"]), firstVersion(setting["prefix"]))
	}
	return ""
}

func parseTfswitch(path, text string) ([]Entry, *diag.Diagnostic) {
	var file struct{ Version, Product string }
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, tomlFault(path, err)
	}
	if file.Version == "" {
		return nil, nil
	}
	return []Entry{{IsOpenTofu: isOpenTofu(file.Product), Version: file.Version}}, nil
}
