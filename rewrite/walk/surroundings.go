package walk

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Top returns the directory within which tfmend looks for the callers of a
// module, and for scripts: its git repository. Without one it is the working
// directory if that is above, or else the outermost of the user's paths that is.
func (t *Tree) Top(dir string) string {
	if repo := t.Repo(dir); repo != "" {
		return repo
	}
	top := dir
	for above := range Upwards(dir) {
		if _, isRoot := t.roots[above]; isRoot || above == t.cwd && !holdsEverything(above) {
			top = above
		}
	}
	return top
}

// holdsEverything reports whether a directory is too wide to be a project.
func holdsEverything(dir string) bool {
	home, _ := os.UserHomeDir() // without one, only the root of the file system is
	return dir == parent(dir) || dir == home
}

// surroundings returns the tasks that walk what lies around the user's paths.
func (t *Tree) surroundings() (tasks []task) {
	for _, root := range t.Roots() {
		top := t.Top(root)
		isAlone := top == root && top != t.cwd && t.Repo(root) == ""
		if !isAlone && !t.isWalkedWhole(top) && !slices.Contains(t.tops, top) {
			t.tops, tasks = append(t.tops, top), append(tasks, task{top, true})
		}
	}
	return tasks
}

// isWalkedWhole reports whether a directory lies in a tree that the user named.
func (t *Tree) isWalkedWhole(dir string) bool {
	for above := range Upwards(dir) {
		if t.roots[above] {
			return true
		}
	}
	return false
}

// EnclosingModule returns the nearest directory at or above dir, up to top, that holds configuration, or "".
func (t *Tree) EnclosingModule(dir, top string) string {
	for above := range Upwards(dir) {
		if !Within(top, above) {
			break
		}
		if t.isModule.Get(above, func() bool { return hasModuleFile(above) }) {
			return above
		}
	}
	return ""
}

// Listing is the files under a top directory.
type Listing struct {
	Present []string
	Hidden  []string // by a sparse checkout
}

// List returns the files that git tracks under a top directory, and the new ones
// that it does not ignore. Where git cannot tell, it returns all files.
func (t *Tree) List(top string) Listing {
	return t.listings.Get(top, func() Listing { return t.list(top) })
}

func (t *Tree) list(top string) (listing Listing) {
	if t.Repo(top) != top {
		return listAll(top)
	}
	lines, err := git(top, nil, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return listAll(top)
	}
	for _, line := range slices.Compact(lines) { // a file with a conflict comes several times
		tag, name, _ := strings.Cut(line, " ")
		path := join(top, filepath.FromSlash(name))
		switch {
		case tag == "?" && slices.ContainsFunc(strings.Split(name, "/"), isCache):
		case tag == "S" && !exists(path):
			listing.Hidden = append(listing.Hidden, path)
		default:
			listing.Present = append(listing.Present, path)
		}
	}
	return listing
}

func listAll(top string) (listing Listing) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // the walk reports what cannot be read
		switch {
		case err != nil:
		case entry.IsDir() && path != top && (isCache(entry.Name()) || isHuge(entry.Name()) || exists(join(path, ".git"))):
			return fs.SkipDir
		case entry.Type().IsRegular(), entry.Type() == fs.ModeSymlink:
			listing.Present = append(listing.Present, path)
		}
		return nil
	})
	return listing
}
