package walk

import (
	"os"
	"path/filepath"
	"slices"
)

// Project is Top, but for a submodule it is the outermost superproject.
func (t *Tree) Project(dir string) string {
	top := t.Top(dir)
	return t.projects.Get(top, func() string {
		outer := t.Repo(parent(top))
		if outer != "" && outer != top && hasSubmodules(outer) && slices.Contains(t.List(outer).Present, top) {
			return t.Project(outer)
		}
		return top
	})
}

func hasSubmodules(repo string) bool { return exists(join(repo, ".gitmodules")) }

// ListProject is List with the files of the submodules that are checked out.
func (t *Tree) ListProject(top string) Listing { return withSubmodules(top, t.List) }

// ListProjectAgain is ListProject for the disk as it is now.
func (t *Tree) ListProjectAgain(top string) Listing { return withSubmodules(top, t.list) }

func withSubmodules(top string, list func(top string) Listing) Listing {
	all := list(top)
	if !hasSubmodules(top) {
		return all
	}
	for _, path := range all.Present {
		if path == filepath.Clean(path) && isDir(path) && exists(join(path, ".git")) { // git ends the name of an untracked repository with a slash
			inner := withSubmodules(path, list)
			all = Listing{slices.Concat(all.Present, inner.Present), slices.Concat(all.Hidden, inner.Hidden)}
		}
	}
	return all
}

// LinkedFiles returns the regular file that a symlink leads to, or those in the directory that it leads to.
func LinkedFiles(link string) (files []string) {
	if target, isFile := linkTarget(link); isFile {
		return []string{target}
	}
	dir, err := realPath(link)
	if err != nil { // a dangling link runs nothing
		return nil
	}
	entries, _ := os.ReadDir(dir) // nor does a device
	for _, e := range entries {
		if e.Type().IsRegular() {
			files = append(files, join(dir, e.Name()))
		}
	}
	return files
}
