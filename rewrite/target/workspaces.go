package target

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/engine"
)

// listing is what a backend says about one target.
type listing struct {
	names          []string // nil if it has only one state
	defaultIsEmpty bool
	failure        *engine.Failure
	note           string
	obstacles      map[string]string // by workspace
}

// ListWorkspaces puts a target for each workspace in the place of each root. An
// engine lists nothing for code that it rejects. Where the fixes mend that, the
// root stays as it is, and a second call after the write lists it.
func (pl Planner) ListWorkspaces(ctx context.Context, reach *Reach) error {
	unlisted := slices.DeleteFunc(reach.Plannable(), func(t *Target) bool { return t.isListed })
	listings, err := Map(ctx, pl, unlisted, "", func(ctx context.Context, t *Target) (listing, error) { return pl.list(ctx, reach, t) })
	if err != nil {
		return err
	}
	var targets []*Target
	for _, t := range reach.Targets {
		found, wasAsked := listings[t]
		switch {
		case !wasAsked:
			targets = append(targets, t)
		case found.failure == nil:
			targets = append(targets, reach.inWorkspaces(t, found)...)
		case t.Before.Failure != nil:
			t.Obstacle, t.Before.Failure = "it loads neither before the fix nor after it", found.failure
			targets = append(targets, t)
		default:
			t.failedAsItIs(found.failure)
			targets = append(targets, t)
		}
	}
	reach.Targets = targets
	reach.findUnreadVarFiles()
	reach.dropLeftOutThatArePlanned()
	reach.tellApart()
	if len(unlisted) > 0 {
		pl.warnOfUnknownWorkspaces(reach)
	}
	return nil
}

// IsListed reports whether the workspaces of every target that can be planned are known.
func (r *Reach) IsListed() bool {
	return !slices.ContainsFunc(r.Plannable(), func(t *Target) bool { return !t.isListed })
}

func (pl Planner) list(ctx context.Context, reach *Reach, t *Target) (found listing, err error) {
	d := t.in(cmp.Or(append(slices.Clone(t.settings.Workspaces), deployment.DefaultWorkspace)...)).Deployment
	d.Workspace = ""
	found.names = reach.proposer.Deployments.LocalWorkspaces(d)
	if found.names == nil {
		found.names, err = engine.Workspaces(ctx, pl.Runner, d)
	}
	if failure, refused := errors.AsType[*engine.Failure](err); refused {
		return listing{failure: failure}, nil
	}
	if err == nil && t.IsUnit && len(found.names) > 1 {
		if t.unit.ChoosesWorkspace { // and overrules any other choice
			return listing{note: "its configuration chooses the workspace, so only that one of " + strings.Join(found.names, ", ") + " was planned or read"}, nil
		}
		found.obstacles, err = pl.lackingInDependencies(ctx, reach.proposer.Deployments, t, found.names)
	}
	// Those who use workspaces often leave the default one empty, and it need not even plan.
	if err == nil && len(found.names) > 1 && slices.Contains(found.names, deployment.DefaultWorkspace) {
		state, pullErr := engine.State(ctx, pl.Runner, t.in(deployment.DefaultWorkspace).Deployment)
		found.defaultIsEmpty = pullErr == nil && len(state) == 0
	}
	return found, cmp.Or(err, ctx.Err())
}

// lackingInDependencies returns an obstacle for each workspace of a unit that one of its dependencies lacks.
// Terragrunt hands TF_WORKSPACE on when it reads their outputs, and the engine would create the workspace there.
func (pl Planner) lackingInDependencies(ctx context.Context, index *deployment.Index, t *Target, names []string) (map[string]string, error) {
	obstacles := map[string]string{}
	for _, dir := range t.unit.Dependencies {
		if unit := index.UnitIn(dir); unit == nil || unit.ChoosesWorkspace {
			continue
		}
		d := deployment.Deployment{Root: deployment.Root{Dir: dir, IsUnit: true}, Program: t.Program}
		theirs, err := engine.Workspaces(ctx, pl.Runner, d)
		if _, refused := errors.AsType[*engine.Failure](err); err != nil && !refused {
			return nil, err
		}
		for _, name := range names {
			if name != deployment.DefaultWorkspace && !slices.Contains(theirs, name) {
				obstacles[name] = "its dependency " + index.Show(dir) + " lists no such workspace, and Terragrunt would create it there. Check this one by hand, and leave it out with a root block"
			}
		}
	}
	return obstacles, nil
}

// inWorkspaces returns a target for each workspace that is wanted, and notes the others.
func (r *Reach) inWorkspaces(root *Target, found listing) (targets []*Target) {
	listed := found.names
	if listed == nil {
		listed = []string{deployment.DefaultWorkspace}
	}
	for _, name := range slices.Concat(listed, slices.DeleteFunc(slices.Clone(root.settings.Workspaces), func(name string) bool { return slices.Contains(listed, name) })) {
		t := root.in(name)
		t.isListed, t.Obstacle = true, cmp.Or(t.Obstacle, found.obstacles[name])
		if found.note != "" {
			t.Notes = append(slices.Clone(t.Notes), found.note)
		}
		if found.names == nil {
			t.Workspace = ""
		}
		if len(listed) > 1 || name != deployment.DefaultWorkspace {
			t.Name, t.NeedsWorkspace = t.Name+" (workspace "+name+")", t.Workspace != ""
		}
		switch {
		case r.selection.Workspaces != nil && !slices.Contains(r.selection.Workspaces, name):
			r.LeftOut = append(r.LeftOut, t.leftOut("left out by --workspace"))
		case root.settings.Workspaces != nil && !slices.Contains(root.settings.Workspaces, name):
			r.LeftOut = append(r.LeftOut, t.leftOut("left out, since no root block names it"))
		case name == deployment.DefaultWorkspace && found.defaultIsEmpty && root.settings.Workspaces == nil && r.selection.Workspaces == nil:
			r.LeftOut = append(r.LeftOut, LeftOut{Name: t.Name, Why: "empty, so not planned", IsEmpty: true, state: t.state(), varFiles: t.varFiles()})
		case !slices.Contains(listed, name):
			t.Obstacle = "its root block names this workspace, and the backend has none of that name"
			targets = append(targets, t)
		default:
			targets = append(targets, t)
		}
	}
	return targets
}

func (t *Target) leftOut(why string) LeftOut {
	return LeftOut{Name: t.Name, Why: why, Modules: t.Modules, state: t.state(), varFiles: t.varFiles()}
}

// in returns a copy of the target for one workspace, with the variable files of its root block.
func (t *Target) in(workspace string) *Target {
	copied := *t
	copied.Workspace, copied.Args = workspace, nil
	for _, pattern := range t.settings.VarFiles {
		name := config.Fill(pattern, t.Dir, workspace)
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(t.Dir, name)
		}
		_, err := os.Stat(path)
		switch {
		case err != nil && name == pattern:
			copied.Obstacle = fmt.Sprintf("its root block names the variable file %s, which does not exist", name)
		case err != nil:
		case t.IsUnit: // Terragrunt runs the engine elsewhere
			copied.Args = append(copied.Args, "-var-file="+path)
		default:
			copied.Args = append(copied.Args, "-var-file="+name)
		}
	}
	copied.Args = append(copied.Args, t.Args...) // the user's come last, and win
	return &copied
}

// dropLeftOutThatArePlanned allows for a workspace that one root block leaves to another.
func (r *Reach) dropLeftOutThatArePlanned() {
	seen := map[state]bool{}
	for _, t := range r.Targets {
		seen[t.state()] = true
	}
	r.LeftOut = slices.DeleteFunc(r.LeftOut, func(l LeftOut) bool {
		isKnown := seen[l.state]
		seen[l.state] = true
		return isKnown
	})
}

// tellApart adds to the names that several root blocks give one root.
func (r *Reach) tellApart() {
	count := map[string]int{}
	for _, t := range r.Targets {
		count[t.Name]++
	}
	for _, l := range r.LeftOut {
		count[l.Name]++
	}
	for _, t := range r.Targets {
		if detail := cmp.Or(t.DataDir, strings.Join(t.settings.VarFiles, ", ")); count[t.Name] > 1 && detail != "" {
			t.Name += " [" + config.Fill(detail, t.Dir, t.Workspace) + "]"
		}
	}
	for i, l := range r.LeftOut {
		if count[l.Name] > 1 && l.dataDir != "" {
			r.LeftOut[i].Name += " [" + l.dataDir + "]"
		}
	}
}

// warnOfUnknownWorkspaces names those of --workspace that no backend has listed.
func (pl Planner) warnOfUnknownWorkspaces(reach *Reach) {
	for _, name := range reach.selection.Workspaces {
		if !slices.ContainsFunc(reach.Targets, func(t *Target) bool { return !t.isListed || cmp.Or(t.Workspace, deployment.DefaultWorkspace) == name }) {
			pl.Say(fmt.Sprintf("warning: --workspace: no deployment here has a workspace named %q.", name))
		}
	}
}
