package propose

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// addIndirectChanges adds the modules to which a change can bring a finding from outside:
// those below a changed configuration file, and those that a changed script names.
func (p *Proposer) addIndirectChanges() {
	var others []string
	for path := range p.since.files {
		switch {
		case filepath.Base(path) == config.FileName:
			for _, c := range p.Tree.Candidates {
				if walk.Within(filepath.Dir(path), c.Dir) {
					p.addIndirect(c.Dir)
				}
			}
		case !walk.IsConfig(path):
			others = append(others, path)
		}
	}
	for _, oldType := range movedTypes(p.scriptEditors()) {
		for _, mention := range walk.SearchTexts(others, func(path string, src []byte) []script.Mention { return script.Find(path, src, oldType) }) {
			dirs, _ := p.Deployments.ModulesMeantBy(filepath.Dir(mention.Path), mention)
			for _, dir := range dirs {
				p.addIndirect(dir)
			}
		}
	}
}

// scriptEditors returns the transforms of the run whose findings lie in scripts.
func (p *Proposer) scriptEditors() []rewrite.Transform {
	return slices.DeleteFunc(p.Transforms(), func(t rewrite.Transform) bool { return !t.EditsScripts })
}

func (p *Proposer) addIndirect(dir string) {
	if !p.since.modules[dir] {
		p.since.modules[dir], p.earlier.untouched[dir] = true, true
	}
}

// hadErrors reports whether a module that the change has not touched could not be checked before either.
func (p *Proposer) hadErrors(dir string) bool {
	return p.earlier.untouched[dir] && !p.earlier.settings.at(dir).excluded(dir) && p.run(dir, terms{earlier: true}).Problems != nil
}

// findingKey identifies a finding in a module whatever line or file it is in, and however it is aligned.
type findingKey struct {
	transform string
	address   addr.Address
	code      string
}

func keyOf(item rewrite.Item) findingKey {
	firstLine, _, _ := bytes.Cut(item.Place.Source[item.Place.Start:item.Place.End], []byte("\n"))
	return findingKey{item.Transform, item.Address, withoutSpace(firstLine)}
}

func withoutSpace(code []byte) string { return string(bytes.Join(bytes.Fields(code), nil)) }

// keepNew takes from the results the findings that their modules had before the change. It returns the others.
func (p *Proposer) keepNew(results []rewrite.Result) map[rewrite.ItemID]bool {
	isNew, oldLines := map[rewrite.ItemID]bool{}, map[string]map[string]bool{}
	for i, result := range results {
		if result.Problems != nil && p.hadErrors(result.Dir) {
			results[i] = rewrite.Result{Dir: result.Dir}
		}
		if len(result.Items) == 0 {
			continue
		}
		had := map[findingKey][]rewrite.Item{}
		for _, item := range p.run(result.Dir, terms{earlier: true}).Items {
			had[keyOf(item)] = append(had[keyOf(item)], item)
		}
		for _, item := range result.Items {
			key := keyOf(item)
			if len(had[key]) == 0 || movesMore(item, had[key][0]) || p.isOnNewScriptLine(item, oldLines) {
				isNew[item.ID] = true
			} else {
				had[key] = had[key][1:]
			}
		}
		results[i] = p.run(result.Dir, terms{only: isNew})
	}
	return isNew
}

// noteNewResources says when a moved block can go, if it is for a resource that the change itself adds.
func (p *Proposer) noteNewResources(m *module.Module, result rewrite.Result) {
	if len(result.Changes) == 0 {
		return
	}
	before, fixed := p.earlierModule(m), p.withFixes(result)
	isNew := func(move addr.Move) bool {
		return !before.Declares(move.From) && len(fixed.Moves().Origins(move.From)) == 0
	}
	for i, item := range result.Items {
		if item.Applied && item.Moves != nil && !slices.ContainsFunc(item.Moves, func(move addr.Move) bool { return !isNew(move) }) {
			result.Items[i].Note("this change adds the resource, so the moved block is only for states to which the branch has been applied; delete it if there is none, or once each has had the move")
		}
	}
}

// movesMore sees a new resource in JSON, where one finding stands for all the resources under a type's key.
func movesMore(item, before rewrite.Item) bool {
	return before.Moves != nil && slices.ContainsFunc(item.Moves, func(move addr.Move) bool { return !slices.Contains(before.Moves, move) })
}

// isOnNewScriptLine makes up for the run of the earlier module, which sees today's scripts. oldLines keeps what it reads.
func (p *Proposer) isOnNewScriptLine(item rewrite.Item, oldLines map[string]map[string]bool) bool {
	place := item.Place
	file, isChanged := p.since.files[place.Path]
	if !isChanged || !slices.Contains(namesOf(p.scriptEditors()), item.Transform) {
		return false
	}
	if oldLines[place.Path] == nil {
		oldLines[place.Path] = map[string]bool{}
		for line := range bytes.Lines(file.Earlier()) {
			oldLines[place.Path][withoutSpace(line)] = true
		}
	}
	line, _, _ := bytes.Cut(place.Source[bytes.LastIndexByte(place.Source[:place.Start], '\n')+1:], []byte("\n"))
	return !oldLines[place.Path][withoutSpace(line)]
}
