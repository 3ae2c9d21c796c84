package status

import (
	"maps"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/target"
)

// code answers what the modules of the deployments hold, and what fix would do with them.
type code struct {
	proposer  *propose.Proposer
	results   map[string]rewrite.Result // by directory
	guarded   map[string]rewrite.Result // the same, under --without-moved
	selection target.Selection

	anyIsReadable bool // of the deployments' states
}

// below returns a root module and the local modules that it calls.
func (c *code) below(dir string) (modules []*module.Module) {
	if dir == "" {
		return nil
	}
	c.proposer.Deployments.AnyBelow(c.proposer.Deployments.Module(dir), func(m *module.Module) bool {
		modules = append(modules, m)
		if _, known := c.results[m.Dir]; !known {
			c.results[m.Dir] = c.proposer.Preview(propose.Proposal{}, m.Dir, propose.Choices{})
		}
		return false
	})
	return modules
}

func (c *code) uses(m *module.Module, provider string) (places []string) {
	for _, b := range m.ProviderUsers(provider) {
		places = append(places, c.proposer.Deployments.PlaceOfBlock(b))
	}
	return places
}

func (c *code) declarations(m *module.Module, provider string) (places []string) {
	entries, blocks := m.ProviderDeclarations(provider)
	for _, entry := range entries {
		places = append(places, c.proposer.Deployments.PlaceOf(entry))
	}
	for _, b := range blocks {
		places = append(places, c.proposer.Deployments.PlaceOfBlock(b))
	}
	return places
}

// fixes returns the transforms, of those that wanted accepts, that have a fix in some modules, and those modules.
func (c *code) fixes(modules []*module.Module, wanted func(transform string) bool) (names, dirs []string) {
	for _, m := range modules {
		for _, item := range rewrite.Applied(c.results[m.Dir].Items) {
			if wanted(item.Transform) && !c.proposer.Excludes(m.Dir) {
				names, dirs = append(names, item.Transform), append(dirs, m.Dir)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), slices.Compact(dirs)
}

// withGuards returns what fix --without-moved would do, which is the same if no finding is manual.
func (c *code) withGuards(dir string) rewrite.Result {
	result, known := c.guarded[dir]
	if !known {
		result = c.results[dir]
		if slices.ContainsFunc(result.Items, func(item rewrite.Item) bool { return item.Grade == rewrite.GradeManual }) {
			result = c.proposer.Preview(propose.Proposal{}, dir, propose.Choices{WithoutMoved: true})
		}
		c.guarded[dir] = result
	}
	return result
}

// toGuard returns the modules in which an old engine holds back a move that a guard allows.
func (c *code) toGuard(modules []*module.Module) (dirs []string) {
	moves := func(result rewrite.Result) (n int) {
		for _, item := range rewrite.Applied(result.Items) {
			n += len(item.Moves)
		}
		return n
	}
	for _, m := range modules {
		if moves(c.withGuards(m.Dir)) > moves(c.results[m.Dir]) && !c.proposer.Excludes(m.Dir) {
			dirs = append(dirs, m.Dir)
		}
	}
	return dirs
}

func (c *code) inOrder() (results []rewrite.Result) {
	for _, dir := range slices.Sorted(maps.Keys(c.results)) {
		results = append(results, c.results[dir])
	}
	return results
}

func (c *code) scripts() (found []rewrite.Mention) {
	for _, mentions := range c.proposer.OutdatedScripts(c.inOrder()) {
		for _, mention := range mentions {
			mention.Path = c.proposer.Tree.Show(mention.Path)
			found = append(found, mention)
		}
	}
	return found
}

func (c *code) problems() (problems diag.List) {
	for _, result := range c.inOrder() {
		for _, problem := range result.Problems {
			problem.Path = c.proposer.Tree.Show(problem.Path)
			problems = append(problems, problem)
		}
	}
	return problems
}
