package transforms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// NullResource moves null_resource to terraform_data.
var NullResource = rewrite.Transform{
	Name:        "null-resource",
	Needles:     syntax.Words("null_resource", "mock_provider"),
	AlsoSelects: []string{"triggers"},
	Moves:       []rewrite.TypeMove{{From: move.OldType, To: move.NewType}},
	Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		resources := slices.DeleteFunc(p.Module.Resources(move.OldType), func(r *module.Decl) bool {
			_, isGuard := deployment.GuardAt(p.Module, r.Address)
			return isGuard
		})
		if len(resources) == 0 {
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
	providers map[string]syntax.Expr
	mock      *syntax.Block
	guards    map[hcl.Range]bool // the places at which their type is written
}

func newMigration(p *rewrite.Pass) *migration {
	g := &migration{pass: p, providers: p.Module.ProviderSources("null"), guards: map[hcl.Range]bool{}}
	for _, guard := range deployment.Guards(p.Module, move.OldType) {
		g.guards[guard.Block.LabelRanges[0]] = true
	}
	for _, b := range p.Module.TestBlocks("mock_provider", "null") {
		if slices.Equal(b.Labels, []string{"null"}) {
			g.mock = b
		}
	}
	return g
}

func (g *migration) finding(resources ...*module.Decl) rewrite.Finding {
	f := rewrite.Safe(resources[0].Header, "null_resource needs the null provider")
	var moves []addr.Move
	var targets []string
	for _, r := range resources {
		m := addr.Move{From: r.Address, To: refactor.Destination(g.pass, r.Address, move.NewType)}
		moves, targets = append(moves, m), append(targets, m.To.String())
		g.checkProvider(&f, r)
		g.checkGuards(&f, r)
		move.Convert(g.pass, &f, r, m)
	}
	move.Finish(g.pass, &f, moves...)
	return f.Titled("moves it to " + strings.Join(targets, ", "))
}

func (g *migration) checkProvider(f *rewrite.Finding, r *module.Decl) {
	source := g.providers[cmp.Or(module.ProviderOf(r.Get("provider")), "null")]
	if text, ok := source.StringLiteral(); ok && !module.IsHashiCorpProvider(text, "null") {
		f.Raise(rewrite.GradeManual, source.Range(), fmt.Sprintf(
			"the engines move only resources of hashicorp/null, and this one is of %q; run `state replace-provider`, change the source, and run again", text))
	}
	if g.mock != nil {
		f.Raise(rewrite.GradeReview, g.mock.Header, "a test mocks the null provider, which no longer stands in for this resource; add an override_resource for it")
	}
}

func (g *migration) checkGuards(f *rewrite.Finding, r *module.Decl) {
	if g.guards[r.LabelRanges[0]] {
		f.Raise(rewrite.GradeManual, r.Header, "JSON writes its type once for it and for a guard, which must keep that type; put it in a file of its own, and run again")
	}
}
