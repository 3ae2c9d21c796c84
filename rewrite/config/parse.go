package config

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

const formatVersion = 1

// parser gathers every mistake, so that one run shows them all.
type parser struct {
	Config
	known  []string
	src    []byte
	errors diag.List
}

func parse(path string, src []byte, transforms []string) (Config, error) {
	p := parser{Config: Config{Path: path}, known: slices.Clip(transforms), src: src}
	scanned := &syntax.File{Path: path, Src: src}
	if refusal := scanned.Refusal(); refusal != nil { // such as a depth that would overflow the parser's stack
		return Config{}, diag.List{*refusal}
	}
	p.HasRules = slices.ContainsFunc(scanned.Sections(), func(s *syntax.Section) bool { return bytes.HasPrefix(s.Text(), []byte("rule")) })
	file, diagnostics := hclsyntax.ParseConfig(src, path, hcl.InitialPos)
	if diagnostics.HasErrors() {
		first := diagnostics[0] // the rest mostly follow from it
		p.fail(*cmp.Or(first.Subject, &hcl.Range{}), "%s. %s", first.Summary, first.Detail)
	} else if body := file.Body.(*hclsyntax.Body); p.versionIsKnown(body) {
		p.file(body)
	}
	if len(p.errors) > 0 {
		slices.SortFunc(p.errors, func(a, b diag.Diagnostic) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.Message, b.Message)) })
		return Config{HasRules: p.HasRules}, p.errors
	}
	return p.Config, nil
}

func (p *parser) fail(at hcl.Range, format string, args ...any) {
	p.errors = append(p.errors, diag.Diagnostic{Path: p.Path, Line: at.Start.Line, Message: fmt.Sprintf(format, args...)})
}

// versionIsKnown is checked first, so that a newer version's settings are not reported as mistakes.
func (p *parser) versionIsKnown(body *hclsyntax.Body) bool {
	version, set := body.Attributes["version"]
	if set && !cty.NumberIntVal(formatVersion).RawEquals(literal(version.Expr)) {
		p.fail(version.SrcRange, "This release reads only version = %d. Write that, or upgrade tfmend.", formatVersion)
		return false
	}
	return true
}

func (p *parser) file(body *hclsyntax.Body) {
	p.allowOnly(body, []string{"version", "engine", "exclude", "unrelated", "rule_files"}, []string{"transforms", "keep", "root", "rule"})
	p.rules(body)
	if engine, set := body.Attributes["engine"]; set {
		p.engine(engine.Expr)
	}
	if exclude, set := body.Attributes["exclude"]; set {
		p.Exclude = p.globs(exclude)
	}
	if unrelated, set := body.Attributes["unrelated"]; set {
		p.Unrelated = p.globs(unrelated)
	}
	for _, block := range body.Blocks {
		switch block.Type {
		case "transforms":
			p.transforms(block)
		case "keep":
			p.keep(block)
		case "root":
			p.root(block)
		}
	}
}

func (p *parser) allowOnly(body *hclsyntax.Body, arguments, blocks []string) {
	all := slices.Concat(arguments, blocks)
	for name, argument := range body.Attributes {
		if slices.Contains(blocks, name) {
			p.fail(argument.NameRange, `%s is a block. Write it with braces and no "=".`, name)
		} else if !slices.Contains(arguments, name) {
			p.fail(argument.NameRange, "%s", suggest.Unknown("setting", name, all))
		}
	}
	for _, block := range body.Blocks {
		if slices.Contains(arguments, block.Type) {
			p.fail(block.TypeRange, `%s is an argument. Write "%[1]s = ...".`, block.Type)
		} else if !slices.Contains(blocks, block.Type) {
			p.fail(block.TypeRange, "%s", suggest.Unknown("block", block.Type, all))
		}
	}
}

// engine takes no path: a checked-in file must not choose what program runs.
func (p *parser) engine(expr hcl.Expression) {
	name, _ := text(expr)
	if name != "terraform" && name != "tofu" {
		p.fail(expr.Range(), `engine must be "terraform" or "tofu"; only --engine takes a path.%s`,
			suggest.Hint(strings.TrimPrefix(strings.ToLower(name), "open"), []string{"terraform", "tofu"}))
	}
	p.Engine = name
}

func (p *parser) globs(setting *hclsyntax.Attribute) Excludes {
	const usage = `%s must be a list of quoted globs, such as ["examples", "legacy/**"].`
	elements, diagnostics := hcl.ExprList(setting.Expr)
	if diagnostics.HasErrors() {
		p.fail(setting.Expr.Range(), usage, setting.Name)
	}
	globs, err := NewExcludes(filepath.Dir(p.Path), nil)
	if err != nil {
		p.fail(setting.Expr.Range(), "%v", err)
	}
	for _, element := range elements {
		if glob, ok := text(element); !ok {
			p.fail(element.Range(), usage, setting.Name)
		} else if err := globs.add(glob); err != nil {
			p.fail(element.Range(), "In %s, %v.", setting.Name, err)
		}
	}
	return globs
}

func (p *parser) transforms(block *hclsyntax.Block) {
	if p.Transforms != nil || len(block.Labels) > 0 || len(block.Body.Blocks) > 0 {
		p.fail(block.TypeRange, "Write one transforms block, with no label, that holds lines such as NAME = false.")
		return
	}
	p.Transforms = map[string]bool{}
	for name, argument := range block.Body.Attributes {
		value := literal(argument.Expr)
		switch {
		case !slices.Contains(p.known, name):
			p.fail(argument.NameRange, "%s", suggest.Unknown("transform", name, p.known))
		case value.Type() != cty.Bool:
			p.fail(argument.NameRange, "%s must be true or false, without quotes.", name)
		default:
			p.Transforms[name] = value.True()
		}
	}
}

func (p *parser) keep(block *hclsyntax.Block) {
	if len(block.Labels) != 1 {
		p.fail(block.TypeRange, `keep takes one label, a resource type or address, such as keep "aws_instance".`)
		return
	}
	resource, err := parseResource(block.Labels[0])
	if err != nil {
		p.fail(block.LabelRanges[0], "In keep, %v.", err)
	}
	p.allowOnly(block.Body, []string{"attributes", "owner"}, nil)

	var owner string
	if argument, set := block.Body.Attributes["owner"]; set {
		var ok bool
		owner, ok = text(argument.Expr)
		if !ok || !fitsInComment(owner) {
			p.fail(argument.SrcRange, `owner goes into comments, so it must be one quoted line of printable text without "*/".`)
		}
	}
	var elements []hcl.Expression
	at := block.TypeRange
	if argument, set := block.Body.Attributes["attributes"]; set {
		elements, _ = hcl.ExprList(argument.Expr)
		at = argument.SrcRange
	}
	if len(elements) == 0 {
		p.fail(at, `keep needs a list of attributes, such as attributes = [ami, tags["Patched"]].`)
	}
	for _, element := range elements {
		written, quoted := text(element)
		if !quoted {
			written = string(element.Range().SliceBytes(p.src))
		}
		attribute, err := parseAttribute(written)
		if err != nil {
			p.fail(element.Range(), "In attributes, %v.", err)
		}
		p.Keep = append(p.Keep, Keep{resource, attribute, strings.TrimSpace(owner)})
	}
}

// literal returns the value of a plain literal. Nothing is evaluated: a few nested for expressions could take any amount of time.
func literal(expr hcl.Expression) cty.Value {
	value, _ := syntax.Expr{Node: expr.(hclsyntax.Expression)}.Literal()
	return value
}

func text(expr hcl.Expression) (string, bool) {
	return syntax.Expr{Node: expr.(hclsyntax.Expression)}.StringLiteral()
}
