package verify

import (
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/plan"
	"github.com/tfmend/tfmend/rewrite/target"
)

// Verdict is what plans say about the fixes. The zero value claims nothing.
type Verdict int

// The verdicts.
const (
	Unproven Verdict = iota // the plans cannot tell
	Proven
	Refuted // the fixes change the plan
)

func (v Verdict) String() string { return [...]string{"unproven", "proven", "failed"}[v] }

// Proof is the result of fix --verify.
type Proof struct {
	Outcomes    []Outcome
	LeftOut     []target.LeftOut
	Suggestions []string // root blocks that would probably help
	Settled     []Fix    // review fixes whose doubt the plans have answered
	Unshown     []Fix    // those whose value in doubt no plan has shown
}

// Outcome is the verdict on a deployment, or on a module that no root reaches.
type Outcome struct {
	Name                 string
	Verdict              Verdict
	Notes                []string
	Differences          []Blamed
	Engine, EngineOutput string // an engine's error, if it explains the verdict
	Suspects             []Fix  // for that error

	sights map[fixKey]sight
}

// Blamed is a difference with the fixes that most likely caused it.
type Blamed struct {
	plan.Difference
	Suspects []Fix
}

// Fix names an applied fix.
type Fix struct {
	Transform, Path string
	Address         addr.Address
	Line            int
	Skippable       bool // it is one of several, and not the very thing that the user asked for
}

// Count returns how many outcomes have a verdict.
func (p Proof) Count(verdict Verdict) (n int) {
	for _, outcome := range p.Outcomes {
		if outcome.Verdict == verdict {
			n++
		}
	}
	return n
}

// Verdict returns the worst of the outcomes.
func (p Proof) Verdict() Verdict {
	switch {
	case p.Count(Refuted) > 0:
		return Refuted
	case p.Count(Unproven) > 0, len(p.Outcomes) == 0:
		return Unproven
	}
	return Proven
}
