package walk

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// ChangedFile is a file that is new, edited, renamed or deleted since a commit.
type ChangedFile struct {
	Path        string
	RenamedFrom string // or ""
	IsSameLink  bool   // it is a symlink that was only renamed
	IsUntracked bool

	repo   string
	object string // git's name for its earlier content, or ""
}

// WasEdited reports whether the commit had the file at the same path.
func (f ChangedFile) WasEdited() bool { return f.object != "" && f.RenamedFrom == "" }

// Earlier returns what the file held at the commit, or nil if there was no such file.
func (f ChangedFile) Earlier() []byte {
	if f.object == "" {
		return nil
	}
	src, err := gitCommand(f.repo, "cat-file", "blob", f.object).Output()
	if err != nil {
		return nil // all its findings then count as new
	}
	return src
}

// ChangedSince returns the files of a repository that differ from its merge base
// with ref, those that are uncommitted, untracked or in submodules included.
func ChangedSince(repo, ref string) ([]ChangedFile, error) {
	_, err := git(repo, nil, "rev-parse", "--git-dir")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not installed, or not on PATH")
	case err != nil && strings.Contains(err.Error(), "dubious ownership"):
		return nil, fmt.Errorf("git refuses %s, which belongs to another user. If you trust it, add it to git's safe.directory setting", repo)
	case err != nil:
		return nil, err
	}
	base, err := git(repo, nil, "merge-base", "--end-of-options", ref, "HEAD")
	if err != nil && ref == "HEAD" { // before the first commit
		return changedFrom(repo, "")
	}
	if err != nil {
		return nil, fmt.Errorf("no merge base with %q (%w). Check the name, and fetch that ref with its history: a shallow clone lacks it", ref, err)
	}
	return changedFrom(repo, strings.TrimSpace(base[0]))
}

// changedFrom takes all files for new if commit is "".
func changedFrom(repo, commit string) (files []ChangedFile, err error) {
	list := []string{"ls-files", "-z", "-t", "--others", "--exclude-standard"}
	if commit == "" {
		list = append(list, "--cached")
	} else {
		files, err = differences(repo, commit)
	}
	added, listErr := git(repo, nil, list...)
	for _, entry := range added {
		tag, name, _ := strings.Cut(entry, " ")
		files = append(files, ChangedFile{Path: filepath.Join(repo, name), IsUntracked: tag == "?"})
	}
	if err := errors.Join(err, listErr); err != nil {
		return nil, err
	}
	for _, file := range files {
		if !isDir(file.Path) || !exists(join(file.Path, ".git")) {
			continue
		}
		inner, err := changedFrom(file.Path, file.object)
		if err != nil { // as when the submodule lacks its earlier commit
			inner, err = changedFrom(file.Path, "")
		}
		if err != nil {
			return nil, err
		}
		for _, own := range inner {
			own.IsUntracked = own.IsUntracked || file.IsUntracked
			files = append(files, own)
		}
	}
	return files, nil
}

// differences reads git's raw diff: for each file a line of modes, objects and a status, then its one or two paths.
func differences(repo, commit string) (files []ChangedFile, _ error) {
	items, err := git(repo, nil, "diff", "--raw", "--no-abbrev", "--find-renames", "--ignore-submodules=none", "-z", commit, "--")
	for len(items) > 0 {
		fields := strings.Fields(items[0])
		file, status := ChangedFile{repo: repo, object: fields[2]}, fields[4]
		wasLink := fields[0] == ":120000"
		if strings.HasPrefix(status, "R") { // its earlier content goes with it to the new name
			file.RenamedFrom, file.IsSameLink = filepath.Join(repo, items[1]), wasLink
			files, items = append(files, ChangedFile{Path: file.RenamedFrom}), items[1:]
		}
		if strings.Trim(file.object, "0") == "" || wasLink {
			file.object = ""
		}
		file.Path = filepath.Join(repo, items[1])
		files, items = append(files, file), items[2:]
	}
	return files, err
}
