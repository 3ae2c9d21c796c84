package propose

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// changes is what git knows to have changed since a ref.
type changes struct {
	modules map[string]bool
	files   map[string]walk.ChangedFile
	byDir   map[string][]string
}

func askGitForChanges(tree *walk.Tree, ref string) (*changes, error) {
	c := &changes{files: map[string]walk.ChangedFile{}, byDir: map[string][]string{}}
	var paths, asked []string
	for _, root := range tree.Roots() {
		repo := tree.Repo(root)
		if repo == "" {
			return nil, fmt.Errorf("%s is not in a git repository", tree.Show(root))
		}
		if slices.Contains(asked, repo) {
			continue
		}
		asked = append(asked, repo)
		files, err := walk.ChangedSince(repo, ref)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			dir := filepath.Dir(file.Path)
			paths, c.files[file.Path], c.byDir[dir] = append(paths, file.Path), file, append(c.byDir[dir], file.Path)
		}
	}
	c.modules = tree.Affected(paths)
	return c, nil
}

// earlierFiles returns the former content of a module's files that have changed, and nil for those that are new.
func (c *changes) earlierFiles(m *module.Module) map[string][]byte {
	paths := slices.Clone(c.byDir[m.Dir])
	for _, f := range m.Files() {
		paths = append(paths, f.Path)
	}
	earlier := map[string][]byte{}
	for _, path := range paths {
		file, isChanged := c.files[path]
		_, isRead := earlier[path]
		if _, isConfig := walk.Classify(filepath.Base(path)); isChanged && isConfig && !isRead {
			earlier[path] = file.Earlier()
		}
	}
	return earlier
}

// findingKey identifies a finding in a module whatever line or file it is in, and however it is aligned.
type findingKey struct {
	transform string
	address   addr.Address
	code      string
}

func keyOf(item rewrite.Item) findingKey {
	firstLine, _, _ := bytes.Cut(item.Place.Source[item.Place.Start:item.Place.End], []byte("\n"))
	return findingKey{item.Transform, item.Address, string(bytes.Join(bytes.Fields(firstLine), nil))}
}

// keepNew takes from the results the findings that their modules had before the change. It returns the others.
func (p *Proposer) keepNew(results []rewrite.Result) map[rewrite.ItemID]bool {
	isNew := map[rewrite.ItemID]bool{}
	for i, result := range results {
		if len(result.Items) == 0 {
			continue
		}
		had := map[findingKey]int{}
		for _, item := range p.run(result.Dir, terms{earlier: true}).Items {
			had[keyOf(item)]++
		}
		for _, item := range result.Items {
			if had[keyOf(item)] == 0 {
				isNew[item.ID()] = true
			} else {
				had[keyOf(item)]--
			}
		}
		results[i] = p.run(result.Dir, terms{only: isNew})
	}
	return isNew
}
