package rule

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Source is a file with rules.
type Source struct {
	*syntax.File
	HasSettings bool // it is a configuration file, whose other content is not for this package
}

// reader gathers every mistake, so that one run shows them all.
type reader struct {
	mistakes diag.List
	taken    []string
}

// Read returns the rules of some files, or else their mistakes. A rule may not have one of the taken names.
func Read(sources []Source, taken []string) (rules []*Rule, mistakes diag.List) {
	r, first := reader{taken: taken}, map[string]*Rule{}
	for _, source := range sources {
		for _, b := range r.blocksIn(source) {
			rule := r.rule(b)
			if other := first[rule.Name]; other != nil && rule.Name != "" {
				r.fail(b.Header, "There is a rule %q already, at %s:%d. Give one of them another name.", rule.Name, filepath.Base(other.block.File.Path), other.block.Header.Start.Line)
			}
			rules, first[rule.Name] = append(rules, rule), rule
		}
	}
	if r.mistakes != nil {
		slices.SortStableFunc(r.mistakes, func(a, b diag.Diagnostic) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
		return nil, r.mistakes
	}
	return rules, nil
}

func (r *reader) fail(at hcl.Range, format string, args ...any) {
	r.mistakes = append(r.mistakes, diag.Diagnostic{Path: at.Filename, Line: at.Start.Line, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) blocksIn(source Source) (rules []*syntax.Block) {
	if source.IsJSON() {
		r.mistakes = append(r.mistakes, diag.Diagnostic{Path: source.Path, Message: "Rules are written in HCL's native syntax. Save them in a file that ends in .hcl."})
		return nil
	}
	for _, section := range source.Sections() {
		blocks, fault := section.Blocks()
		switch {
		case fault != nil:
			r.mistakes = append(r.mistakes, *fault)
		case blocks == nil && !source.HasSettings:
			r.mistakes = append(r.mistakes, diag.Diagnostic{Path: source.Path, Line: source.Line(section.Start), Message: "A rule file holds only rule blocks. Move this setting to .tfmend.hcl."})
		}
		for _, b := range blocks {
			if b.Kind == "rule" {
				rules = append(rules, b)
			} else if !source.HasSettings {
				r.fail(b.KindRange, "%s", suggest.Unknown("block", b.Kind, []string{"rule"}))
			}
		}
	}
	return rules
}

// validName is what can stand in a flag, in a suppression and as a key of the transforms block.
var validName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]*$`)

func (r *reader) rule(b *syntax.Block) *Rule {
	rule := &Rule{block: b, Grade: rewrite.GradeReview}
	switch {
	case len(b.Labels) != 1 || !validName.MatchString(b.Labels[0]):
		r.fail(b.Header, `A rule takes one name of letters, digits, dashes and underscores, such as rule "eip-domain".`)
	case slices.Contains(r.taken, b.Labels[0]):
		r.fail(b.Header, "%q is the name of a built-in transform or group. Give the rule another name.", b.Labels[0])
	default:
		rule.Name = b.Labels[0]
	}
	r.allowOnly(b, []string{"match", "where", "unless", "has", "provider", "needs", "message", "grade"}, stepKinds)
	r.require(b, "match", "message")
	rule.Message = strings.Join(strings.Fields(r.text(b.Get("message"))), " ")
	if rule.Message == "" && b.Arg("message") != nil && r.mistakes == nil {
		r.fail(b.Arg("message").Range, "The message is empty. Say what is wrong.")
	}
	if grade := b.Get("grade"); grade.Exists() {
		rule.Grade = rewrite.Grade(r.oneOf(grade, "safe", "review", "manual"))
	}
	rule.Where, rule.Needs = r.conditions(b.Get("where")), r.needs(b.Get("needs"))
	rule.Unless = r.conditions(b.Get("unless"))
	for _, path := range r.oneOrMore(b.Get("has")) {
		rule.Has = append(rule.Has, r.path(r.text(path), path.Range()))
	}
	rule.Match = r.patterns(b.Get("match"), rule.Where)
	for _, source := range r.oneOrMore(b.Get("provider")) {
		rule.Providers = append(rule.Providers, module.ParseProvider(r.text(source)))
	}
	rule.Steps = r.steps(b)
	r.checkSubjects(rule)
	return rule
}

func (r *reader) allowOnly(b *syntax.Block, arguments, blocks []string) {
	all := slices.Concat(arguments, blocks)
	for _, arg := range b.Args {
		if slices.Contains(blocks, arg.Name) {
			r.fail(arg.NameRange, `%s is a step. Write it as a block, with braces and no "=".`, arg.Name)
		} else if !slices.Contains(arguments, arg.Name) {
			r.fail(arg.NameRange, "%s", suggest.Unknown("argument", arg.Name, all))
		}
	}
	for _, nested := range b.Blocks {
		if slices.Contains(arguments, nested.Kind) {
			r.fail(nested.KindRange, `%s is an argument. Write "%[1]s = ...".`, nested.Kind)
		} else if !slices.Contains(blocks, nested.Kind) {
			r.fail(nested.KindRange, "%s", suggest.Unknown("step", nested.Kind, all))
		}
	}
}

// require says nothing of an argument that is only misspelt.
func (r *reader) require(b *syntax.Block, names ...string) {
	var written []string
	for _, arg := range b.Args {
		written = append(written, arg.Name)
	}
	for _, name := range names {
		if near, isNear := suggest.Nearest(name, written); b.Arg(name) == nil && (!isNear || slices.Contains(names, near)) {
			r.fail(b.Header, `This %s block needs "%s = ...".`, b.Kind, name)
		}
	}
}

// text returns "" for an absent value.
func (r *reader) text(e syntax.Expr) string {
	if !e.Exists() {
		return ""
	}
	text, isText := e.PlainText()
	if !isText {
		r.fail(e.Range(), `%s takes text in quotes, with nothing computed in it. Write $${ for a literal ${.`, e.Arg.Name)
	}
	return text
}

// oneOf returns the index of the word that a value is.
func (r *reader) oneOf(e syntax.Expr, words ...string) int {
	word, known := "", len(r.mistakes)
	if word = r.text(e); !slices.Contains(words, word) && len(r.mistakes) == known {
		r.fail(e.Range(), "%s", suggest.Unknown(e.Arg.Name, word, words))
	}
	return max(0, slices.Index(words, word))
}

func (r *reader) flag(e syntax.Expr, otherwise bool) bool {
	if e.Exists() && !e.Is(true) && !e.Is(false) {
		r.fail(e.Range(), "%s must be true or false.", e.Arg.Name)
	}
	return e.Is(true) || otherwise && !e.Is(false)
}

func (r *reader) oneOrMore(e syntax.Expr) []syntax.Expr {
	elements, isList := e.List()
	switch {
	case isList && len(elements) == 0:
		r.fail(e.Range(), "%s is an empty list. Name at least one.", e.Arg.Name)
	case !isList && e.Exists():
		return []syntax.Expr{e}
	}
	return elements
}

// items returns the attributes of a literal object. A key may be a dotted path without quotes.
func (r *reader) items(e syntax.Expr, example string) []syntax.Item {
	items, isObject := e.Object()
	if e.Exists() && !isObject {
		r.fail(e.Range(), "%s takes an object, such as %s.", e.Arg.Name, example)
	}
	for i, item := range items {
		items[i].Name = cmp.Or(item.Name, item.Key.Text())
	}
	return items
}

func (r *reader) patterns(e syntax.Expr, where []Condition) (patterns []Pattern) {
	for _, element := range r.oneOrMore(e) {
		known := len(r.mistakes)
		pattern, ok := parsePattern(r.text(element))
		if !ok && len(r.mistakes) == known {
			r.fail(element.Range(), `match takes TYPE, TYPE.NAME, data.TYPE, provider.NAME or module.NAME, and %s is none of these.`, element.Text())
		}
		// Most files have a module call, and few have the one that is meant.
		if at := slices.IndexFunc(where, func(c Condition) bool { return c.Path.String() == "source" }); at >= 0 && pattern.needle.Word == "module" {
			pattern.needle.Word = where[at].Glob.word("module")
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}

func (r *reader) conditions(e syntax.Expr) (conditions []Condition) {
	for _, item := range r.items(e, `{ source = "acme/*" }`) {
		value, _ := item.Value.Literal()
		text, isText := textOf(value)
		if !isText && !item.Value.IsNull() {
			r.fail(item.Value.Range(), "In %s, %s must be a quoted glob, a number, true, false or null.", e.Arg.Name, item.Name)
		}
		conditions = append(conditions, Condition{r.path(item.Name, item.Key.Range()), newGlob(text), item.Value.IsNull()})
	}
	return conditions
}

func (r *reader) needs(e syntax.Expr) (needs []Need) {
	for _, item := range r.items(e, `{ aws = ">= 5.0" }`) {
		text, _ := item.Value.StringLiteral()
		floor, isFloor := constraint.Floor(text)
		switch {
		case item.Name == "terraform" || item.Name == "tofu" || item.Name == "opentofu":
			r.fail(item.Key.Range(), "needs takes providers, and %s is an engine. Remove it.", item.Name)
		case !isFloor:
			r.fail(item.Value.Range(), `In needs, %s must be a floor, such as ">= 5.0".`, item.Name)
		}
		needs = append(needs, Need{item.Name, floor})
	}
	return needs
}
