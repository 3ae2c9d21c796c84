// Package analysis answers questions about values: their types, whether they
// are sensitive, what they depend on, and where they come from and go. Each
// analysis has its own cache, and may ask the others. None reads the disk: other
// modules come from the deployment index.
package analysis

import (
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
)

// Shared holds what the analyses of all modules in a run have in common. It is safe for concurrent use.
type Shared struct {
	Deployments *deployment.Index

	// These are by directory.
	readers                 memo.Map[string, readers]
	mayWait                 memo.Map[string, bool]
	rejected, rejectedBelow memo.Map[string, []Rejected]

	usedCalls, rejectedSearch deployment.CallerSearch
}

// Set is the analyses of one version of one module. It is not safe for concurrent use.
type Set struct {
	Module      *module.Module
	Deployments *deployment.Index

	Types        *Types
	Sensitivity  *Sensitivity
	Dependencies *Dependencies
	Waits        *Waits
	Flow         *Flow
	Volatility   *Volatility
	OldSyntax    *OldSyntax

	shared     *Shared
	neighbours map[*module.Module]*Set
}

// Analyse returns the analyses of a module, with nothing computed yet.
func (shared *Shared) Analyse(m *module.Module) *Set {
	return shared.newSet(m, map[*module.Module]*Set{})
}

// In returns the analyses of another module, such as a caller.
func (s *Set) In(m *module.Module) *Set {
	if known := s.neighbours[m]; known != nil {
		return known
	}
	return s.shared.newSet(m, s.neighbours)
}

func (shared *Shared) newSet(m *module.Module, neighbours map[*module.Module]*Set) *Set {
	s := &Set{Module: m, Deployments: shared.Deployments, shared: shared, neighbours: neighbours}
	s.Types = &Types{m: m}
	s.Sensitivity = &Sensitivity{m: m, set: s}
	s.Dependencies = &Dependencies{m: m}
	s.Waits = &Waits{set: s, scopes: map[scopeKey]*scope{}, known: map[node]Wait{}}
	s.Volatility = &Volatility{m: m, set: s}
	s.OldSyntax = &OldSyntax{set: s}
	s.Flow = &Flow{m: m, set: s}
	neighbours[m] = s
	return s
}
