package transforms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// NullResource moves null_resource to terraform_data.
var NullResource = rewrite.Transform{
	Name:        "null-resource",
	Needles:     []string{"null_resource", "mock_provider"},
	AlsoSelects: []string{"triggers"},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		resources := p.Module.Resources(move.OldType)
		if resources == nil {
			return nil
		}
		migration := newMigration(p)
		var inJSON []*module.Decl
		for _, r := range resources {
			if slices.ContainsFunc(r.All, func(b *syntax.Block) bool { return b.File.IsJSON() }) {
				inJSON = append(inJSON, r)
			} else {
				found = append(found, migration.finding(r))
			}
		}
		// JSON writes the type once for all its resources, so they move together.
		if inJSON != nil {
			found = append(found, migration.finding(inJSON...))
		}
		return found
	},
}

// migration holds what the moves in one module share.
type migration struct {
	pass      *rewrite.Pass
	given     map[string]bool // the new names so far
	providers map[string]syntax.Expr
	mock      *syntax.Block
}

func newMigration(p *rewrite.Pass) *migration {
	g := &migration{pass: p, given: map[string]bool{}, providers: p.Module.ProviderSources("null")}
	for _, b := range p.Module.TestBlocks("mock_provider", "null") {
		if slices.Equal(b.Labels, []string{"null"}) {
			g.mock = b
		}
	}
	return g
}

func (g *migration) finding(resources ...*module.Decl) rewrite.Finding {
	f := rewrite.Safe(resources[0].Header, "null_resource needs the null provider")
	var targets []addr.Address
	blocks := map[*syntax.File][]edit.Block{}
	for _, r := range resources {
		name, hasMove := g.newName(r)
		to := addr.Resource(move.NewType, name)
		targets = append(targets, to)
		g.retype(&f, r, name)
		move.Convert(g.pass, &f, r, r.Address, to)
		if moved := move.Announce(g.pass, &f, r.Address, to); !hasMove {
			blocks[r.File] = append(blocks[r.File], moved)
		}
	}
	for _, r := range resources {
		if moved := blocks[r.File]; moved != nil {
			f.Edit(edit.After(r.Block, moved...))
			delete(blocks, r.File)
		}
	}
	f.Title = "moves it to " + strings.Join(addr.Strings(targets), ", ")
	return f
}

// newName keeps the name unless it is taken, and reports whether a moved block
// already leads to it.
func (g *migration) newName(r *module.Decl) (name string, hasMove bool) {
	m := g.pass.Module
	if to := m.Moves().Target(r.Address); to.IsResourceOf(move.NewType) && m.Lookup(to) == nil {
		return to.Name, true
	}
	name = r.Address.Name
	for n := 2; g.given[name] || g.pass.Deployments.IsTaken(m, addr.Resource(move.NewType, name)) || name != r.Address.Name && m.Lookup(addr.Resource(move.OldType, name)) != nil; n++ {
		name = fmt.Sprintf("%s_%d", r.Address.Name, n)
	}
	g.given[name] = true
	return name, false
}

func (g *migration) retype(f *rewrite.Finding, r *module.Decl, name string) {
	for _, b := range r.All {
		f.Edit(edit.Retype(b, move.NewType))
		if name != r.Address.Name {
			f.Edit(edit.Relabel(b.File, b.LabelRanges[1], name))
		}
		if provider := b.Arg("provider"); provider != nil {
			f.Edit(edit.RemoveArg(provider))
		}
	}
	source := g.providers[cmp.Or(module.ProviderOf(r.Get("provider")), "null")]
	if text, ok := source.StringLiteral(); ok && !module.IsHashiCorpProvider(text, "null") {
		f.Raise(rewrite.GradeManual, source.Range(), fmt.Sprintf(
			"the engines move only resources of hashicorp/null, and this one is of %q; run `state replace-provider`, change the source, and run again", text))
	}
	if to := g.pass.Module.Moves().Target(r.Address); to.Exists() && to != addr.Resource(move.NewType, name) {
		f.Raise(rewrite.GradeManual, r.Header, "a moved block already moves this resource to "+to.String()+", though it is still declared; remove one of the two")
	}
	if g.mock != nil {
		f.Raise(rewrite.GradeReview, g.mock.Header, "a test mocks the null provider, which no longer stands in for this resource; add an override_resource for it")
	}
}
