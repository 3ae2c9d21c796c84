// Package analysis holds the properties of values: their types, whether they are
// sensitive, known in a plan or ever changing, and what waits for them. Each is one
// fold over the value graph of package flow, and may ask the others.
package analysis

import (
	"sync"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Shared holds what the analyses of all modules in a run have in common. It is safe for concurrent use.
type Shared struct {
	Deployments *deployment.Index

	graph      memo.Value[*flow.Graph]
	rejectedIn memo.Map[*module.Module, []Rejected]
	// The answers of the folds that go far into other modules.
	secrets, unknowns, late, hasty, numbers, waits, volatile, volatileWithReads sync.Map
	withData, withRemote, waiting, rejected, doubtful                           deployment.CallerSearch
}

// Set is the analyses of one version of one module. It is not safe for concurrent use.
type Set struct {
	Module      *module.Module
	Deployments *deployment.Index
	Flow        *flow.Flow

	Types       *Types
	Constants   *Constants
	Sensitivity *Sensitivity
	Volatility  *Volatility
	Waits       *Waits
	Timing      *Timing
	OldSyntax   *OldSyntax

	shared                            *Shared
	ephemeral                         flow.Fold[flow.Value, addr.Address]
	holds, deprecated, nulls, empties flow.Fold[flow.Value, bool]
	unknowns                          flow.Fold[flow.Value, syntax.Expr]
	numbers                           flow.Fold[flow.Value, syntax.Expr]
}

// Analyse returns the analyses of a module, with nothing computed yet.
func (shared *Shared) Analyse(m *module.Module) *Set {
	graph := shared.graph.Get(func() *flow.Graph { return &flow.Graph{Deployments: shared.Deployments} })
	s := &Set{Module: m, Deployments: shared.Deployments, Flow: flow.New(graph.Enter(m)), shared: shared}
	s.Types, s.Constants, s.Sensitivity, s.Waits, s.OldSyntax = &Types{set: s}, &Constants{set: s}, &Sensitivity{set: s}, &Waits{set: s}, &OldSyntax{set: s}
	s.Volatility = newVolatility(s, &shared.volatile)
	s.Types.fold = foldOf(s, s.Types.rule, nil)
	s.Constants.fold = foldOf(s, s.Constants.rule, nil)
	s.Sensitivity.fold = foldOf(s, s.Sensitivity.rule, &shared.secrets)
	s.Sensitivity.fold.InCycle = Secret{MaybeSensitive, "a value that depends on itself"}
	s.Waits.fold = foldOf(s, s.Waits.rule, &shared.waits)
	s.Timing = newTiming(s)
	s.deprecated = foldOf(s, s.deprecatedRule, nil)
	s.ephemeral = foldOf(s, s.ephemeralRule, nil)
	s.nulls = foldOf(s, s.nullRule, nil)
	s.empties = foldOf(s, s.emptyRule, nil)
	s.holds = foldOf(s, s.holdsRule, nil)
	s.unknowns = foldOf(s, s.unknownRule, &shared.unknowns)
	s.numbers = foldOf(s, s.numberRule, &shared.numbers)
	return s
}

func foldOf[V flow.Vertex, T any](s *Set, rule func(V) T, shared *sync.Map) flow.Fold[V, T] {
	return flow.Fold[V, T]{Rule: rule, Search: &s.Flow.Search, Shared: shared}
}

// first returns the first answer about some vertices that is not the zero one.
func first[V flow.Vertex, T comparable](fold *flow.Fold[V, T], vertices []V) (none T) {
	for _, v := range vertices {
		if answer := fold.Of(v); answer != none {
			return answer
		}
	}
	return none
}

// inputsOf is all that a value depends on. A function may fail, or lose track, for any part of its arguments.
func inputsOf(v flow.Value, source flow.Source) []flow.Value {
	if function, _ := v.Call(); function != "" {
		return v.Operands()
	}
	return source.Inputs()
}
