package config

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/suggest"
)

// Root says how the root modules that match a glob are deployed.
type Root struct {
	Glob       string // from the directory of the file
	VarFiles   []string
	Workspaces []string // nil for all that the backend lists
	DataDir    string
	// EngineVersion is the release that runs those roots, as a version manager would take it, or "".
	EngineVersion     string
	EngineVersionLine int
}

// IsOnlyAPin reports whether the block names a version and nothing else. It then stands for no deployment.
func (r Root) IsOnlyAPin() bool {
	return r.EngineVersion != "" && r.VarFiles == nil && r.Workspaces == nil && r.DataDir == ""
}

// RootsFor returns the root blocks that match a directory.
func (c Config) RootsFor(dir string) (matching []Root) {
	base, _ := filepath.Abs(filepath.Dir(c.Path)) // on failure, Rel fails too
	relative, err := filepath.Rel(base, dir)
	for _, root := range c.Roots {
		if err == nil && doublestar.MatchUnvalidated(root.Glob, filepath.ToSlash(relative)) && (relative != "." || root.Glob == "." || root.Glob == "**") {
			matching = append(matching, root)
		}
	}
	return matching
}

// String returns the block as it is written, with its variable files alone.
func (r Root) String() string {
	file := hclwrite.NewEmptyFile()
	var names []cty.Value
	for _, name := range r.VarFiles {
		names = append(names, cty.StringVal(name))
	}
	file.Body().AppendNewBlock("root", []string{r.Glob}).Body().SetAttributeValue("var_files", cty.TupleVal(names))
	return string(file.Bytes())
}

var globCharacter = regexp.MustCompile(`[*?[\]{}\\]`)

// EscapeGlob returns the glob that matches one path alone.
func EscapeGlob(path string) string { return globCharacter.ReplaceAllString(path, `\$0`) }

// The placeholders in var_files and data_dir.
const (
	NamePlaceholder      = "{name}"
	WorkspacePlaceholder = "{workspace}"
)

// Fill puts a root's directory name and a workspace in the place of the placeholders.
func Fill(text, dir, workspace string) string {
	return strings.NewReplacer(NamePlaceholder, filepath.Base(dir), WorkspacePlaceholder, workspace).Replace(text)
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

func (p *parser) root(block *hclsyntax.Block) {
	if len(block.Labels) != 1 || !doublestar.ValidatePattern(block.Labels[0]) || path.IsAbs(block.Labels[0]) {
		p.fail(block.TypeRange, `root takes one label, a glob of directories from this file, such as root "envs/*".`)
		return
	}
	p.allowOnly(block.Body, []string{"var_files", "workspaces", "data_dir", "engine_version"}, nil)
	root := Root{Glob: path.Clean(block.Labels[0])}
	if setting, set := block.Body.Attributes["var_files"]; set {
		root.VarFiles = append([]string{}, p.texts(setting, `["{name}.tfvars"]`)...) // empty says that it needs none
		p.allowPlaceholders(setting, root.VarFiles, NamePlaceholder, WorkspacePlaceholder)
	}
	if setting, set := block.Body.Attributes["workspaces"]; set {
		root.Workspaces = p.texts(setting, `["default", "eu"]`)
		if list, _ := hcl.ExprList(setting.Expr); list != nil && len(list) == 0 {
			p.fail(setting.SrcRange, "workspaces is empty. Name one, or leave the setting out to plan them all.")
		}
	}
	if setting, set := block.Body.Attributes["data_dir"]; set {
		// The engine runs the providers in that directory, so it must be the root's own.
		root.DataDir, _ = text(setting.Expr)
		if !filepath.IsLocal(root.DataDir) {
			p.fail(setting.SrcRange, `data_dir must be a quoted path within the root, such as ".terraform-prod".`)
		}
		p.allowPlaceholders(setting, []string{root.DataDir}, NamePlaceholder)
	}
	if setting, set := block.Body.Attributes["engine_version"]; set {
		root.EngineVersion, _ = text(setting.Expr)
		root.EngineVersionLine = setting.SrcRange.Start.Line
		if !engineVersion.MatchString(root.EngineVersion) {
			p.fail(setting.SrcRange, `engine_version must be a quoted version, such as "1.5.7", or "1.5" for the newest 1.5 release.`)
		}
	}
	p.Roots = append(p.Roots, root)
}

var engineVersion = regexp.MustCompile(`^\d+\.\d+(\.\d+(-[\w.]+)?)?$`)

func (p *parser) texts(setting *hclsyntax.Attribute, example string) (texts []string) {
	elements, diagnostics := hcl.ExprList(setting.Expr)
	valid := !diagnostics.HasErrors()
	for _, element := range elements {
		value, _ := text(element)
		texts, valid = append(texts, value), valid && value != ""
	}
	if !valid {
		p.fail(setting.SrcRange, "%s must be a list of quoted names, such as %s.", setting.Name, example)
	}
	return texts
}

func (p *parser) allowPlaceholders(setting *hclsyntax.Attribute, texts []string, known ...string) {
	for _, found := range placeholder.FindAllString(strings.Join(texts, "\n"), -1) {
		if !slices.Contains(known, found) {
			p.fail(setting.SrcRange, "%s", suggest.Unknown("placeholder", found, known))
		}
	}
}
