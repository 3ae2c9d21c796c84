package packs_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/refactor/setting"
	"github.com/tfmend/tfmend/rewrite/rule"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/packs"
)

// subject is a type that a rule matches or makes, with its schema if it still has one.
type subject struct {
	block, name string
	*schema.Block
}

func subjectOf(block, name string) subject {
	if block == "provider" {
		return subject{block, name, schema.OfProvider(name)}
	}
	return subject{block, name, schema.Of(addr.OfBlock(block, []string{name, ""}))}
}

func TestRulesAgreeWithTheSchemas(t *testing.T) {
	for _, pack := range packs.All {
		expected := expectedBlocks(t, pack.Name)
		for _, r := range pack.Rules() {
			t.Run(r.Name, func(t *testing.T) {
				if !constraint.Requires(schema.Version(pack.Name), r.Needs[0].Version) {
					t.Errorf("it needs %s, which is newer than the schema", r.Needs[0].Version)
				}
				for _, pattern := range r.Match {
					c := checker{t, r, subjectOf(pattern.Block, pattern.Type.Text), expected}
					if pattern.Block == "provider" {
						c.subject = subjectOf(pattern.Block, pattern.Name.Text)
					}
					if r.Steps == nil && r.Where == nil {
						c.requireOld(nil)
					}
					c.steps(r.Steps)
				}
			})
		}
	}
}

func expectedBlocks(t *testing.T, pack string) (blocks []*syntax.Block) {
	paths, _ := filepath.Glob(filepath.Join("testdata", pack, "*", "expected", "*.tf")) // the pattern is valid
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range (&syntax.File{Path: path, Src: src}).Sections() {
			parsed, _ := s.Blocks()
			blocks = append(blocks, parsed...)
		}
	}
	return blocks
}

type checker struct {
	*testing.T
	rule     *rule.Rule
	subject  subject
	expected []*syntax.Block
}

func (c checker) steps(steps []rule.Step) {
	for i, step := range steps {
		switch op := step.Operation.(type) {
		case setting.Rename:
			to := slices.Concat(op.From[:len(op.From)-1], op.To)
			if slices.Equal(to, op.From) && c.subject.At(to).IsDeprecated { // it may only take some values away
				continue
			}
			if !slices.Equal(to, op.From) && op.Beside == "" {
				c.requireOld(op.From)
			}
			if isTakenBy(steps[i+1:], to) && !c.subject.At(to).IsKnown {
				continue
			}
			c.requireNew(to, op.Value.Expr)
			if old := c.subject.At(op.From); old.IsKnown && !op.Value.Exists() && old.Kind != c.subject.At(to).Kind {
				c.Errorf("%s.%s is a %s, and the rule does not convert it", c.subject.name, op.From, old.Kind)
			}
		case setting.ToBlock:
			if op.To != op.From[len(op.From)-1] {
				c.requireOld(op.From)
			}
			if to := append(slices.Clone(op.From[:len(op.From)-1]), op.To); !isTakenBy(steps[i+1:], to) {
				c.requireBlock(to, op.Content.Expr)
			}
		case setting.Remove:
			if op.Beside == "" {
				c.requireOld(op.Path)
			}
		case setting.ToPresence:
			c.requireOld(op.Path)
		case setting.Flatten:
			c.requireOld(op.Path)
		case setting.Set:
			if isTakenBy(steps[i+1:], op.Path) {
				continue
			}
			if c.subject.At(op.Path).IsBlock {
				c.requireBlock(op.Path, op.Value.Expr)
			} else {
				c.requireNew(op.Path, op.Value.Expr)
			}
		case setting.ToArgument:
			if a := c.subject.At(op.Path); !a.IsKnown || a.IsBlock || (a.Kind == schema.List) != (op.Shape == setting.List) {
				c.Errorf("%s.%s is no argument of that shape", c.subject.name, op.Path)
			}
		case setting.Extract:
			c.requireOld(op.Path)
			made := c.turnedInto(op.Type)
			for _, link := range op.Link {
				if made.requireNew(setting.Path{link.Argument}, syntax.Expr{}); !c.subject.Attribute(link.Attribute).IsKnown {
					c.Errorf("%s has no %s to link to", c.subject.name, link.Attribute)
				}
			}
			made.steps(step.Inner)
			for _, earlier := range op.After {
				c.turnedInto(earlier)
			}
			if op.Roster != nil {
				for _, link := range slices.Concat(op.Roster.Link, op.Roster.List) {
					c.turnedInto(op.Roster.Type).requireNew(setting.Path{link.Argument}, syntax.Expr{})
				}
			}
		case rule.Retype:
			c.requireOld(nil)
			c = c.turnedInto(op.To)
		}
	}
}

// isTakenBy reports whether a setting is written only for a later step to work on.
func isTakenBy(later []rule.Step, path setting.Path) bool {
	return slices.ContainsFunc(later, func(step rule.Step) bool { return slices.Equal(step.Path, path) })
}

func (c checker) turnedInto(name string) checker {
	if c.subject = subjectOf(c.subject.block, name); c.subject.Block == nil || c.subject.IsDeprecated {
		c.Errorf("there is no current %s", name)
	}
	return c
}

// requireOld takes what can no longer be set for gone. A rule with a condition may be about a value, and not about its argument.
func (c checker) requireOld(path setting.Path) {
	isOld := c.subject.Block == nil || path == nil && c.subject.IsDeprecated || c.rule.Where != nil || c.rule.Has != nil
	for i := range path {
		a := c.subject.At(path[:i+1])
		isOld = isOld || !a.IsKnown || a.IsDeprecated || a.IsReadOnly
	}
	if !isOld {
		c.Errorf("%s %s is neither deprecated nor gone", c.subject.name, path)
	}
}

// requireNew checks the type of what the rule writes, and of what its cases show it to write.
func (c checker) requireNew(path setting.Path, value syntax.Expr) {
	a := c.subject.At(path)
	if !a.IsKnown || a.IsDeprecated && !c.subject.IsDeprecated {
		c.Errorf("%s has no current %s", c.subject.name, path)
		return
	}
	values := []syntax.Expr{value}
	for _, b := range c.expected {
		if b.Kind != c.subject.block || b.Labels[0] != c.subject.name || c.rule.Grade == rewrite.GradeManual {
			continue
		}
		for _, m := range (syntax.Body{Block: b}).At(path) {
			if values = append(values, m.Value); a.IsReadOnly || a.IsBlock && m.Block == nil {
				c.Errorf("%s:%d: %s cannot be written so", b.File.Path, m.Range.Start.Line, path)
			}
		}
	}
	for _, e := range values {
		if kind := kindOf(e); kind != "" && kind != a.Kind {
			c.Errorf("%s.%s is a %s, and gets %s", c.subject.name, path, a.Kind, e.Text())
		}
	}
}

// requireBlock checks a block that a rule writes from an object.
func (c checker) requireBlock(path setting.Path, content syntax.Expr) {
	a := c.subject.At(path)
	if !a.IsBlock || a.IsDeprecated {
		c.Errorf("%s has no current block %s", c.subject.name, path)
		return
	}
	for _, name := range a.Nested.Required {
		if !content.Field(name).Exists() {
			c.Errorf("%s.%s requires %s", c.subject.name, path, name)
		}
	}
	items, _ := content.Object()
	for _, item := range items {
		if inner := append(slices.Clone(path), item.Name); c.subject.At(inner).IsBlock {
			c.requireBlock(inner, item.Value)
		} else {
			c.requireNew(inner, item.Value)
		}
	}
}

// kindOf returns "" where the code alone does not tell.
func kindOf(e syntax.Expr) schema.Kind {
	switch n := e.Inner().Node.(type) {
	case *hclsyntax.TupleConsExpr:
		return schema.List
	case *hclsyntax.TemplateExpr:
		return schema.String
	case *hclsyntax.ConditionalExpr:
		return max(kindOf(e.At(n.TrueResult)), kindOf(e.At(n.FalseResult)))
	case *hclsyntax.UnaryOpExpr:
		return primitiveKinds[n.Op.Type]
	case *hclsyntax.BinaryOpExpr:
		return primitiveKinds[n.Op.Type]
	case *hclsyntax.LiteralValueExpr:
		return primitiveKinds[n.Val.Type()]
	}
	return ""
}

var primitiveKinds = map[cty.Type]schema.Kind{cty.Bool: schema.Bool, cty.Number: schema.Number, cty.String: schema.String}
