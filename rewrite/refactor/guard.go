package refactor

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// guardedMove is the first engine on which `tfmend state` has a type to convert to.
var guardedMove = deployment.Feature{Terraform: "1.4", OpenTofu: deployment.AnyOpenTofu}

// GetsGuard reports whether a move gets a guard in place of a moved block. One that has a moved block keeps it.
func GetsGuard(p *rewrite.Pass, move addr.Move) bool {
	return p.Options.WithoutMoved && isConvertible(move) && !p.Module.Moves().Target(move.From).Exists()
}

// isConvertible reports whether `tfmend state` can make a move. It can write only the state of the engine's own provider.
func isConvertible(move addr.Move) bool {
	return move.From.Type != move.To.Type && move.To.Provider() == "terraform"
}

// FeatureFor returns what the engines must have for a move.
func FeatureFor(p *rewrite.Pass, move addr.Move) deployment.Feature {
	switch {
	case move.From.Type == move.To.Type:
		return WithinType
	case GetsGuard(p, move):
		return guardedMove
	}
	return AcrossTypes
}

// OfferGuard names --without-moved in a finding whose move an old engine holds back, if a guard would do.
func OfferGuard(p *rewrite.Pass, f *rewrite.Finding, move addr.Move) {
	if FeatureFor(p, move) != AcrossTypes || !isConvertible(move) || p.Module.Moves().Target(move.From).Exists() {
		return
	}
	const offer = "to stay on that engine, run `tfmend fix --without-moved`, and then convert each state"
	moved := p.Deployments.Supports(p.Module.Dir, AcrossTypes)
	if moved.Obstacle == "" && moved.Doubts == nil {
		return
	}
	switch guarded := p.Deployments.Supports(p.Module.Dir, guardedMove); {
	case guarded.Obstacle != "":
	case moved.Obstacle != "":
		f.Raise(max(f.Grade, rewrite.GradeReview), f.At, offer) // only reasons of the final grade are shown
	case len(guarded.Doubts) < len(moved.Doubts):
		f.Raise(rewrite.GradeReview, f.At, offer)
	}
}

// addGuards writes what deployment.GuardAt reads, after a resource that is being moved.
func addGuards(anchor *syntax.Block, moves []addr.Move) edit.Edit {
	isJSON := anchor.File.IsJSON()
	var guards []edit.Block
	for _, move := range moves {
		guard := edit.Block{Kind: "resource", Labels: []string{move.From.Type, move.From.Name},
			Args:   []edit.Arg{{Name: "count", Code: "0", Static: true}, {Name: "depends_on", Addresses: []string{move.To.String()}}},
			Blocks: []edit.Block{{Kind: "lifecycle", Args: []edit.Arg{{Name: "prevent_destroy", Code: "true", Static: true}}}},
		}
		if isJSON {
			guard.Kind = move.From.Name
		} else {
			guard.Blocks[0].Args[0].Code += " # Plans fail until `tfmend state` has converted the state."
		}
		guards = append(guards, guard)
	}
	if !isJSON {
		return edit.After(anchor, guards...)
	}
	// The key that names the old type is being renamed, so the guards get a new one beside it.
	types := anchor.JSON
	for types.Key == nil || types.Key.Start != anchor.LabelRanges[0].Start.Byte {
		types = types.Parent
	}
	return edit.AddBlock(&syntax.Block{File: anchor.File, JSON: types.Parent}, edit.Block{Kind: moves[0].From.Type, Blocks: guards})
}
