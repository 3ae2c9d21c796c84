// Package tolocal turns a data source that only computes a value into locals,
// and mends every use of it. Its callers say what the values are.
package tolocal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Schema describes a type of data source.
type Schema struct {
	Type       string
	Arguments  []string // apart from the meta-arguments
	Attributes []string // all that a whole instance has, sorted
	Result     string   // the attribute that the local of the data source's name holds
	IsText     bool     // the result is a string
	// Digest is the attribute that is the sha256 of the result, or "".
	Digest string
	// Same is the argument that equals the result unless it is sensitive, or "".
	Same string
}

// Builder returns the code of an attribute for one instance. It is asked only
// for the attributes that are used.
type Builder func(attribute string) string

// Conversion is the finding for one data source.
type Conversion struct {
	*rewrite.Finding
	Pass *rewrite.Pass
	Decl *module.Decl

	schema Schema
	given  map[string]bool   // the new names in the module so far
	names  map[string]string // the locals of this data source, by attribute
	inUse  []string          // the attributes that the object of an instance must have
	// sinks are where its result ends up, and markedSinks those where it would still be sensitive.
	sinks, markedSinks []sink
	waiters            []waiter
	toggle             *toggle // nil unless its count becomes a conditional

	baseLocals int // how many locals the base block has become
}

// expressions is the engines' support for for expressions and templatefile.
var expressions = deployment.Feature{Terraform: "0.12", OpenTofu: deployment.AnyOpenTofu}

// All converts a module's data sources of a type. It calls build for each block
// of each, since an override file gets locals of its own.
func All(p *rewrite.Pass, schema Schema, build func(*Layer) Builder) (found []rewrite.Finding) {
	given := map[string]bool{}
	for _, d := range p.Module.DataSources(schema.Type) {
		c := &Conversion{Finding: new(rewrite.Safe(d.Header, d.Address.Type+" needs the "+d.Address.Provider()+" provider")), Pass: p, Decl: d, schema: schema, given: given, names: map[string]string{}}
		if c.check(); c.Grade != rewrite.GradeManual {
			c.convert(build)
		}
		found = append(found, *c.Finding)
	}
	for _, check := range p.Module.Blocks("check", schema.Type) {
		for _, b := range check.Nested("data") {
			if module.AddressOf(b).Type == schema.Type {
				found = append(found, rewrite.Manual(b.Header, "a check block cannot hold a local; move this "+schema.Type+" to the top level, and run again"))
			}
		}
	}
	return found
}

func (c *Conversion) convert(build func(*Layer) Builder) {
	c.Title = "turns it into " + c.Local(c.schema.Result)
	refactor.AdviseOnProvider(c.Pass, c.Finding, c.Decl.Address.Provider())
	uses := c.Pass.Flow.Readers(c.Decl.Address, flow.Path{})
	c.sinks, c.markedSinks = sinksOf(uses, false), sinksOf(uses, true)
	refactor.RaiseFloor(c.Pass, c.Finding, expressions)
	c.toggle = c.findToggle()
	c.followUses()
	c.checkValidation()
	CheckScripts(c.Pass, c.Finding, c.Decl.Address)
	for i := range c.Decl.All {
		layer := newLayer(c, c.Decl.All[:i+1])
		c.Edit(edit.ToLocals(c.Decl.All[i], layer.locals(build(layer))))
	}
}

// Local returns the reference to the local that holds an attribute, which is then written.
func (c *Conversion) Local(attribute string) string {
	if c.names[attribute] == "" {
		stem := c.Decl.Address.Name + "_" + attribute
		name := stem
		if attribute == c.schema.Result && !c.isTaken(c.Decl.Address.Name) {
			name = c.Decl.Address.Name
		}
		for n := 2; c.isTaken(name); n++ {
			name = fmt.Sprintf("%s_%d", stem, n)
		}
		c.names[attribute], c.given[name] = name, true
	}
	return addr.Local(c.names[attribute]).String()
}

// isTaken also holds for a name that is only used.
func (c *Conversion) isTaken(name string) bool {
	m := c.Pass.Module
	return c.given[name] || len(m.Local(name)) > 0 || len(m.Uses(addr.Local(name))) > 0 || c.Pass.Deployments.IsTaken(m, addr.Local(name))
}

// check finds what no local can stand in for.
func (c *Conversion) check() {
	d := c.Decl
	switch {
	case slices.ContainsFunc(d.All, func(b *syntax.Block) bool { return b.File.IsJSON() }):
		c.Raise(rewrite.GradeManual, d.Header, "it is declared in JSON, which is usually generated; make it a local there, or move the block to a .tf file and run again")
		return
	case d.DeclaredTwice:
		c.Raise(rewrite.GradeManual, d.All[1].Header, "it is declared twice; remove one of the blocks")
	case c.Pass.Module.File(d.File.Path).Override:
		c.Raise(rewrite.GradeManual, d.Header, "it is declared only in an override file; add the block that it overrides, or remove it")
	case !hclsyntax.ValidIdentifier(d.Address.Name):
		c.Raise(rewrite.GradeManual, d.Header, "no local can have this name; give the data source one that starts with a letter and has only letters, digits, underscores and dashes")
	case edit.HasMixedLineEnds(d.All) && slices.ContainsFunc(d.All, func(b *syntax.Block) bool { return strings.Contains(b.File.Text(b.Range), "<<") }):
		c.Raise(rewrite.GradeManual, d.Header, "it has a heredoc and mixes CRLF with LF, so a copy could change the text; use one kind of line end, and run again")
	}
	known := slices.Concat(c.schema.Arguments, []string{"count", "for_each", "depends_on", "provider"})
	for _, b := range d.All {
		for _, arg := range b.Args {
			if !slices.Contains(known, arg.Name) {
				c.Raise(rewrite.GradeManual, arg.NameRange, c.schema.Type+" does not take "+arg.Name+" in the provider's last version; use only "+strings.Join(c.schema.Arguments, " and ")+", and run again")
			}
		}
		c.checkBlocks(b)
	}
	CheckProvider(c.Pass, c.Finding, d)
}

func (c *Conversion) checkBlocks(b *syntax.Block) {
	for _, nested := range b.Blocks {
		isPlainMap := len(nested.Blocks)+len(nested.Labels) == 0 && nested.Arg("for") == nil && len(b.Nested(nested.Kind)) == 1 && b.Arg(nested.Kind) == nil
		switch {
		case nested.Kind == "lifecycle":
			c.Raise(rewrite.GradeManual, nested.Header, "a local has no lifecycle block; move its conditions to what uses the result, and run again")
		case !slices.Contains(mapArguments, nested.Kind) || !slices.Contains(c.schema.Arguments, nested.Kind) || !isPlainMap:
			c.Raise(rewrite.GradeManual, nested.Header, "this "+nested.Kind+" block cannot be turned into an argument; write it as one, and run again")
		}
	}
}

// CheckProvider grades what may stand in for HashiCorp's provider of a data source: a fork or a mock.
func CheckProvider(p *rewrite.Pass, f *rewrite.Finding, d *module.Decl) {
	provider := d.Address.Provider()
	name := cmp.Or(module.ProviderOf(d.Get("provider")), provider)
	source := p.Module.ProviderSources(name)[name]
	text, isSet := source.StringLiteral()
	if isSet && !module.IsHashiCorpProvider(text, provider) {
		f.RaiseUntilPlanned(source.Range(), fmt.Sprintf("its provider is %q, which may not give what hashicorp/%s does; run with --verify to find out", text, provider))
	}
	for _, b := range p.Module.TestBlocks("mock_provider", name) {
		if slices.Equal(b.Labels, []string{name}) {
			f.Raise(rewrite.GradeReview, b.Header, "a test mocks the "+provider+" provider, and now gets the real value; remove the mock_provider block once nothing uses the provider")
		}
	}
}
