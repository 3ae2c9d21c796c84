package walk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/internal/parallel"
)

// Repo returns the top of the git work tree that holds dir, or "".
func (t *Tree) Repo(dir string) string {
	if marker := t.Nearest(dir, ".git"); marker != "" {
		return filepath.Dir(marker)
	}
	return ""
}

func gitCommand(repo string, args ...string) *exec.Cmd {
	// A repository's own configuration must not get to run a program.
	cmd := exec.Command("git", append([]string{"-C", repo, "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(hookVariables, name)
	})
	return cmd
}

// hookVariables tie git to the repository whose hook is running, which would mislead it in a submodule.
var hookVariables = []string{"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}

// git runs a command whose input and output are lists of NUL-terminated items.
func git(repo string, input []string, args ...string) ([]string, error) {
	cmd := gitCommand(repo, args...)
	if input != nil {
		cmd.Stdin = strings.NewReader(strings.Join(input, "\x00") + "\x00")
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if exit.ExitCode() == 1 && args[0] == "check-ignore" {
			return nil, nil // none is ignored
		}
		said, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		err = fmt.Errorf("git %s: %s", args[0], said)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 }), err
}

func (t *Tree) warn(path string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !slices.ContainsFunc(t.Warnings, func(w Failure) bool { return w.Path == path }) {
		t.Warnings = append(t.Warnings, Failure{path, err})
		slices.SortFunc(t.Warnings, func(a, b Failure) int { return strings.Compare(a.Path, b.Path) })
	}
}

// ignoredIn returns those of a repository's directories that git ignores and
// that hold no tracked file.
func (t *Tree) ignoredIn(repo string, dirs []string) map[string]bool {
	var relative []string
	for _, dir := range dirs {
		if dir != repo {
			relative = append(relative, "./"+filepath.ToSlash(strings.TrimPrefix(dir, join(repo, ""))))
		}
	}
	if relative == nil {
		return nil
	}
	// --no-index is for speed: git would compare each path with each tracked file.
	matched, err := git(repo, relative, "check-ignore", "--no-index", "-z", "--stdin")
	ignored := map[string]bool{}
	for _, path := range matched {
		ignored[filepath.Join(repo, path)] = true
	}
	var tracked []string
	if err == nil && len(ignored) > 0 {
		tracked, err = git(repo, nil, "ls-files", "-z")
	}
	if err != nil {
		t.warn(repo, fmt.Errorf("cannot ask git what it ignores, so ignored directories are included: %w", err))
		return nil
	}
	seen := map[string]bool{filepath.Dir(repo): true}
	for _, path := range tracked {
		for dir := filepath.Dir(filepath.Join(repo, path)); !seen[dir]; dir = filepath.Dir(dir) {
			seen[dir] = true
			delete(ignored, dir)
		}
	}
	return ignored
}

func (t *Tree) ignores(dir string) bool {
	repo := t.Repo(dir)
	return repo != "" && t.ignoredIn(repo, []string{dir})[dir]
}

// ignoreQuestion asks whether a repository ignores a directory.
type ignoreQuestion struct{ repo, dir string }

// ignoreQuestions returns what git must be asked about dir: whether its repository
// ignores it, and whether each outer repository ignores the one inside. It also
// returns the root of the walk that dir is under.
func (t *Tree) ignoreQuestions(dir string) (questions []ignoreQuestion, root string) {
	for root = range Upwards(dir) {
		if _, ok := t.roots[root]; ok {
			break
		}
	}
	for repo := t.Repo(dir); repo != ""; dir, repo = repo, t.Repo(filepath.Dir(repo)) {
		questions = append(questions, ignoreQuestion{repo, dir})
		if Within(repo, root) {
			break
		}
	}
	return questions, root
}

// withoutIgnored asks git about the few directories that matter, after the
// walk, which is cheaper than having it list what it ignores. A root that git
// ignores was named by the user, and stays.
func (t *Tree) withoutIgnored(found []scanned) []scanned {
	byRepo, needed := map[string][]string{}, map[string]bool{}
	for _, s := range found {
		if _, isRoot := t.roots[s.dir]; isRoot {
			continue
		}
		questions, root := t.ignoreQuestions(s.dir)
		for _, q := range questions {
			byRepo[q.repo] = append(byRepo[q.repo], q.dir)
			needed[q.repo] = needed[q.repo] || s.matters || s.hasSettings || s.err != nil
			if Within(q.repo, root) {
				byRepo[q.repo] = append(byRepo[q.repo], root)
			}
		}
	}
	ignored := setOf(parallel.Collect(slices.Sorted(maps.Keys(byRepo)), func(repo string) []string {
		if !needed[repo] {
			return nil
		}
		slices.Sort(byRepo[repo])
		return slices.Collect(maps.Keys(t.ignoredIn(repo, slices.Compact(byRepo[repo]))))
	}))
	if len(ignored) == 0 {
		return found
	}
	var kept []scanned
	for _, s := range found {
		questions, root := t.ignoreQuestions(s.dir)
		switch {
		case ignored[root] || !slices.ContainsFunc(questions, func(q ignoreQuestion) bool { return ignored[q.dir] }):
			kept = append(kept, s)
		case isDeployed(s.dir): // it gets no fixes, but it is a caller all the same
			kept = append(kept, scanned{dir: s.dir, callees: s.callees, toolFiles: s.toolFiles})
		}
	}
	return kept
}

// isDeployed reports whether a directory has a state or a backend, or Terragrunt has run in it.
func isDeployed(dir string) bool {
	return slices.ContainsFunc([]string{"terraform.tfstate", "terraform.tfstate.d", ".terraform/terraform.tfstate", ".terragrunt-cache"},
		func(name string) bool { return exists(filepath.Join(dir, name)) })
}

// isNestedWorktree reports whether a directory with a .git file is another branch's work tree inside a checkout of the same repository.
func (t *Tree) isNestedWorktree(dir string) bool {
	outer := t.Repo(parent(dir))
	if _, isNamed := t.roots[dir]; isNamed || slices.Contains(t.tops, dir) || outer == "" {
		return false
	}
	own, outers := gitDir(dir), gitDir(outer)
	if !isWorktreeGitDir(own) || !exists(join(outers, "index")) { // a bare repository has no index, and no files but its work trees
		return false
	}
	if isWorktreeGitDir(outers) {
		outers = parent(parent(outers))
	}
	return Within(outers, own) || !exists(own) // a repository that was moved leaves its work trees' links behind
}

// isWorktreeGitDir tells the directory of an added work tree from that of a submodule, which lies in "modules".
func isWorktreeGitDir(dir string) bool { return filepath.Base(parent(dir)) == "worktrees" }

// gitDir returns the directory that a work tree's .git is, or leads to.
func gitDir(top string) string {
	dir := join(top, ".git")
	if link, err := os.ReadFile(dir); err == nil {
		dir = filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(link), "gitdir:")))
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(top, dir)
	}
	target, _ := filepath.EvalSymlinks(dir)
	return cmp.Or(target, dir)
}
