package deployment

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tfmend/tfmend/rewrite/walk"
)

// scriptFlag is an option by which a script chooses a state or its variables.
type scriptFlag struct {
	name, value string
	path        string
	line        int
}

var (
	choosingFlag = regexp.MustCompile(`-(backend-config|var-file)\b[= "']*((?:\$\{\{.*?\}\}|\$\(\w+\)|[^\s"';,)\]])*)|[\s"'=]-(state)=`)
	// scriptVariable is one as a shell, make or a CI system writes it.
	scriptVariable = regexp.MustCompile(`\$(?:\{\{.*?\}\}|\{.*?\}|\(\w+\)|\w+)`)
)

// flagsFor returns the uses of an option in the scripts of a root, and in those that belong to no module.
func (x *Index) flagsFor(dir, name string) (found []scriptFlag) {
	top := x.tree.Top(dir)
	for _, flag := range x.scriptFlags.Get(top, func() []scriptFlag {
		paths := slices.DeleteFunc(slices.Clone(x.tree.List(top).Present), func(path string) bool {
			return x.isNoScript(top, path) || walk.IsConfig(path) || filepath.Ext(path) == ".md"
		})
		return walk.SearchTexts(paths, flagsIn)
	}) {
		if flag.name != name {
			continue
		}
		if owner := x.tree.EnclosingModule(filepath.Dir(flag.path), top); owner == "" || owner == dir {
			found = append(found, flag)
		}
	}
	return found
}

func flagsIn(path string, src []byte) (found []scriptFlag) {
	if !slices.ContainsFunc([]string{"-backend-config", "-var-file", "-state="}, func(flag string) bool { return bytes.Contains(src, []byte(flag)) }) {
		return nil
	}
	number := 0
	for line := range bytes.Lines(src) {
		number++
		code, _, _ := bytes.Cut(line, []byte("#"))
		for _, match := range choosingFlag.FindAllSubmatch(code, -1) {
			found = append(found, scriptFlag{name: string(match[1]) + string(match[3]), value: string(match[2]), path: path, line: number})
		}
	}
	return found
}

// varFilesInScripts returns the files that a -var-file in a script can name, as slashed paths from a root.
// A variable within a name stands for any text, unless it is all that says what kind of file is meant.
func (x *Index) varFilesInScripts(dir string) (files []string) {
	for _, flag := range x.flagsFor(dir, "var-file") {
		pattern := scriptVariable.ReplaceAllString(flag.value, "*")
		if pattern == "" || pattern[len(pattern)-1] == '*' || filepath.IsAbs(pattern) {
			continue
		}
		fromRoot, _ := filepath.Glob(filepath.Join(dir, pattern)) // what is no pattern names no file
		for _, path := range fromRoot {
			name, _ := filepath.Rel(dir, path) // both are absolute
			if owner := x.tree.EnclosingModule(filepath.Dir(path), x.tree.Top(dir)); owner == "" || walk.Within(owner, dir) {
				files = append(files, filepath.ToSlash(name))
			}
		}
	}
	return files
}
