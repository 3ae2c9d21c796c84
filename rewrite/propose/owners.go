package propose

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/owners"
	"github.com/tfmend/tfmend/rewrite/suggest"
)

// loadOwners reads the CODEOWNERS of the repositories that the paths lie in.
func (p *Proposer) loadOwners() error {
	p.codeOwners = map[string]*owners.File{}
	var names []string
	for _, root := range p.Tree.Roots() {
		top := p.Tree.Top(root)
		if p.codeOwners[top] != nil {
			continue
		}
		file, err := owners.Load(top)
		if errors.Is(err, owners.ErrNoFile) {
			return fmt.Errorf("cannot tell who owns the files in %s: %w", p.Tree.Show(top), err)
		} else if err != nil {
			return err
		}
		p.codeOwners[top], names = file, append(names, file.Names()...)
	}
	if owner := p.request.OwnedBy; owner != "" && !owners.Includes(names, owner) {
		return fmt.Errorf("--owned-by: CODEOWNERS does not name %s.%s `tfmend check --summary --by-owner` lists the owners that have findings", owner, suggest.Hint(owner, names))
	}
	return nil
}

// OwnersOf returns who owns a file, if the request is about owners. The path may be as Results shows it.
func (p *Proposer) OwnersOf(path string) []string {
	path = p.Tree.Abs(path)
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if file := p.codeOwners[dir]; file != nil {
			return file.Of(path)
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}

// isOwn reports whether a file is among those that --owned-by asks for.
func (p *Proposer) isOwn(path string) bool {
	return p.request.OwnedBy == "" || owners.Includes(p.OwnersOf(path), p.request.OwnedBy)
}

func (p *Proposer) hasOwnFile(dir string) bool {
	return p.request.OwnedBy == "" || p.ownModules.Get(dir, func() bool {
		return slices.ContainsFunc(p.Deployments.Module(dir).Files(), func(f *module.File) bool { return p.isOwn(f.Path) })
	})
}

// isAnotherTeams reports whether --owned-by leaves a finding out. One in a script stays, whoever owns
// that: the move in the module is safe only because the script follows it.
func (p *Proposer) isAnotherTeams(item rewrite.Item) bool {
	return !p.isOwn(item.Place.Path) && !slices.Contains(namesOf(p.scriptEditors()), item.Transform)
}

// noteOtherOwners says which fixes reach into files that --owned-by does not ask for.
func (p *Proposer) noteOtherOwners(result rewrite.Result) {
	for _, change := range result.Changes {
		if p.isOwn(change.Path) {
			continue
		}
		whose := "has no owner"
		if names := p.OwnersOf(change.Path); names != nil {
			whose = "belongs to " + strings.Join(names, ", ")
		}
		edits := map[rewrite.ItemID]bool{}
		for _, replacement := range change.Replacements {
			for _, id := range replacement.Findings {
				edits[id] = true
			}
		}
		for i, item := range result.Items {
			if edits[item.ID] {
				result.Items[i].Note("the fix stays whole, so it also edits " + p.Tree.Show(change.Path) + ", which " + whose)
			}
		}
	}
}
