package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// ReadRuleFile returns a file that the user has named as one of rules. Package rule reads what is in it.
func ReadRuleFile(path string) (*syntax.File, *diag.Diagnostic) {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > syntax.MaxFileSize) {
		return nil, &diag.Diagnostic{Path: path, Message: "This is not a regular file of rules, or it is too large. Name a file that holds rule blocks."}
	}
	src, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, &diag.Diagnostic{Path: path, Message: "There is no such file of rules. Check the path."}
	} else if err != nil {
		fault := diag.Unreadable(path, errors.Unwrap(err))
		return nil, &fault
	}
	return &syntax.File{Path: path, Src: src}, nil
}

// RuleNames returns the names of the rules in a file, without a parse.
func RuleNames(f *syntax.File) (names []string) {
	for _, s := range f.Sections() {
		if len(s.Head) == 2 && s.Head[0] == "rule" {
			names = append(names, s.Head[1])
		}
	}
	return names
}

// rules gathers the files with rules, and adds their names to the known ones.
func (p *parser) rules(body *hclsyntax.Body) {
	if setting, set := body.Attributes["rule_files"]; set {
		p.ruleFiles(setting.Expr)
	}
	for _, block := range body.Blocks {
		if block.Type == "rule" {
			p.RuleFiles = append(p.RuleFiles, &syntax.File{Path: p.Path, Src: p.src})
			break
		}
	}
	for _, f := range p.RuleFiles {
		p.known = append(p.known, RuleNames(f)...)
	}
}

func (p *parser) ruleFiles(list hcl.Expression) {
	const usage = `rule_files must be a list of quoted paths or globs, such as ["rules/*.hcl"].`
	elements, diagnostics := hcl.ExprList(list)
	if diagnostics.HasErrors() {
		p.fail(list.Range(), usage)
	}
	isRead := map[string]bool{p.Path: true}
	for _, element := range elements {
		glob, isText := text(element)
		if !isText || filepath.IsAbs(glob) {
			p.fail(element.Range(), usage+" They start at this file's directory.")
			continue
		}
		base, pattern := doublestar.SplitPattern(strings.TrimPrefix(glob, "./"))
		dir := filepath.Join(filepath.Dir(p.Path), base)
		matches, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithFilesOnly()) // a bad pattern matches nothing
		if matches == nil {
			p.fail(element.Range(), "In rule_files, %q names no file. It starts at this file's directory.", glob)
		}
		for _, match := range matches {
			path := filepath.Join(dir, match)
			if isRead[path] {
				continue
			}
			isRead[path] = true
			if f, fault := ReadRuleFile(path); fault != nil {
				p.fail(element.Range(), "%v", fault)
			} else {
				p.RuleFiles = append(p.RuleFiles, f)
			}
		}
	}
}
