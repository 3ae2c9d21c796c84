package verify

import (
	"fmt"
	"os"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/engine"
	"github.com/tfmend/tfmend/rewrite/target"
)

// afterRenames returns the target as it is planned after the write. The values that the user gives a
// root's variables go to their new names, and renamed calls find the modules that init has installed.
func afterRenames(t *target.Target) (_ *target.Target, cleanUp func(), _ error) {
	after := *t
	for _, result := range t.Modules {
		for _, item := range rewrite.Applied(result.Items) {
			for _, symbol := range item.Symbols {
				if symbol.From.Kind == addr.KindVariable && (result.Dir == t.ModuleDir || result.Dir == t.OwnDir()) {
					after.Deployment = engine.WithRenamedVariable(after.Deployment, symbol.From.Name, symbol.To.Name)
				}
			}
		}
	}
	calls := renamedCalls(t)
	if len(calls) == 0 || t.IsUnit { // Terragrunt runs init by itself
		return &after, func() {}, nil
	}
	dir, err := os.MkdirTemp("", "tfmend-data-")
	if err != nil {
		return nil, nil, fmt.Errorf("no place for a data directory: %w; set TMPDIR to a writable directory", err)
	}
	if t.MirrorDataDir(dir, calls) == nil { // else the plan asks for init, and the deployment is unproven
		after.DataDir = dir
	}
	return &after, func() { _ = os.RemoveAll(dir) }, nil
}

// renamedCalls returns the new path of each call that the fixes rename, by its old one.
func renamedCalls(t *target.Target) map[addr.CallPath]addr.CallPath {
	calls := map[addr.CallPath]addr.CallPath{}
	if t.Before.Plan == nil {
		return calls
	}
	for _, fix := range fixesIn(t, t.Before.Plan) {
		for _, move := range slices.DeleteFunc(slices.Clone(fix.Moves), func(m addr.Move) bool { return m.From.Kind != addr.KindModule }) {
			calls[fix.resource.Call.Child(move.From.Name)] = fix.resource.Call.Child(move.To.Name)
		}
	}
	return calls
}
