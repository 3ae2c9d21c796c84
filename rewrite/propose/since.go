package propose

import (
	"fmt"
	"path/filepath"
	"slices"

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
