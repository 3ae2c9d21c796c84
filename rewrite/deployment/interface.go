package deployment

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/script"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// This file finds what uses a module's variables and outputs, other than its local callers.

// IsRunDirectly reports whether a module is a root, or the source of a Terragrunt unit.
func (x *Index) IsRunDirectly(dir string) bool { return x.IsRoot(dir) || x.Units(dir) != nil }

// IsDeployed reports whether a root or a unit shows that it keeps a state.
func (x *Index) IsDeployed(root Root) bool { return root.IsUnit || x.KeepsState(x.Module(root.Dir)) }

// CallFaults returns the faults that may hide a call of a module.
func (x *Index) CallFaults(dir string) (faults diag.List) {
	for _, caller := range x.mayCallers(dir) {
		if _, isValid := x.blocksNaming(caller, dir); !isValid {
			faults = append(faults, x.Module(caller).FaultsIn("module")...)
		}
		faults = append(faults, x.Module(caller).LoadFaults()...)
	}
	return faults
}

// endOfName is a pattern for what follows a whole name.
const endOfName = `(?:[^\pL\pN_-]|$)`

// line is a line of a file.
type line struct {
	path   string
	number int
}

// linesWith returns the lines of a project's code that match a pattern which holds a word, in the files that count.
func (x *Index) linesWith(dir, word string, pattern *regexp.Regexp, counts func(path string) bool) []line {
	return linesIn(x.codeFiles(dir, counts), word, pattern)
}

func (x *Index) codeFiles(dir string, counts func(path string) bool) []string {
	return slices.DeleteFunc(slices.Clone(x.tree.ListProject(x.tree.Project(dir)).Present), func(path string) bool {
		return walk.HasBinaryName(path) || script.IsRecord(path) || script.IsProse(path) || !counts(path)
	})
}

func linesIn(paths []string, word string, pattern *regexp.Regexp) []line {
	return walk.SearchTexts(paths, func(path string, src []byte) (found []line) {
		if !bytes.Contains(src, []byte(word)) {
			return nil
		}
		for _, match := range pattern.FindAllIndex(src, -1) {
			if before := src[:match[0]]; !script.IsComment(src[bytes.LastIndexByte(before, '\n')+1 : match[1]]) {
				found = append(found, line{path, 1 + bytes.Count(before, []byte("\n"))})
			}
		}
		return slices.Compact(found)
	})
}

// placesOf leaves out the lines that the user calls unrelated.
func (x *Index) placesOf(lines []line) (places []string) {
	for _, l := range lines {
		if !x.IsUnrelated(l.path) {
			places = append(places, x.place(l.path, l.number))
		}
	}
	return places
}

// placesAround is placesOf for the lines that may run a module.
func (x *Index) placesAround(dir string, lines []line) []string {
	return x.placesOf(slices.DeleteFunc(lines, func(l line) bool { return !x.mayRun(dir, l.path) }))
}

// mayRun reports whether a file that is no configuration may run a module, by where it lies.
func (x *Index) mayRun(dir, path string) bool {
	return slices.Contains(x.scopesOver(dir), x.scopeOf(x.surveyOf(dir), path))
}

// Queries returns the places at which a module's query files, which the engine reads with it, name an address.
func (x *Index) Queries(dir string, address addr.Address) []string {
	pattern := regexp.MustCompile(`(?m)(?:^|[^\pL\pN_.\n-])` + regexp.QuoteMeta(address.String()) + endOfName)
	return x.placesOf(x.linesWith(dir, address.Name, pattern, func(path string) bool {
		return filepath.Dir(path) == dir && (strings.HasSuffix(path, ".tfquery.hcl") || strings.HasSuffix(path, ".tfquery.json"))
	}))
}

// OutputReaders returns the places that may read a root's output: from its state, or with the output command.
func (x *Index) OutputReaders(dir, name string) []string {
	pattern := regexp.MustCompile(`(?:outputs\.|outputs\["|\.(?:nonsensitive_)?values\.|\boutput(?: +-\S+)+ +["']?|(?:terraform|tofu|terragrunt)(?: +-\S+)* +output +["']?)` + regexp.QuoteMeta(name) + endOfName)
	return x.placesOf(x.linesWith(dir, name, pattern, func(string) bool { return true }))
}

// RemoteCalls returns the places with a remote source that ends in a module's path within its repository.
func (x *Index) RemoteCalls(dir string) []string {
	path, _ := filepath.Rel(x.tree.Top(dir), dir) // the one lies in the other
	subdir := "//" + filepath.ToSlash(path)
	pattern := regexp.MustCompile(`source"?\s*[=:]\s*"[^".$/][^"]*` + regexp.QuoteMeta(subdir) + `/?[?"]`)
	return x.placesOf(x.linesWith(dir, subdir, pattern, func(path string) bool { return walk.IsConfig(path) || filepath.Ext(path) == ".hcl" }))
}

// VarFile is a file that may give values to a module's variables.
type VarFile struct {
	*syntax.File
	// IsOwn says that it lies with the module or one of its units, and that no link shows it elsewhere.
	IsOwn bool
	// IsForBackend says that it seems to be meant for -backend-config.
	IsForBackend bool
}

// VarFilesWith returns the variable files that hold one of some words and that a run of a module may be given.
func (x *Index) VarFilesWith(dir string, words ...string) (files []VarFile) {
	s, homes := x.surveyOf(dir), []string{dir}
	for _, unit := range x.Units(dir) {
		homes = append(homes, unit.OwnDir)
	}
	var paths, named []string
	for _, home := range slices.DeleteFunc(slices.Clone(homes), func(home string) bool { return home == "" }) {
		if x.IsRunDirectly(dir) {
			named = append(named, x.namedVarFiles(home)...)
		}
		// These are often ignored by git, which lists the others.
		for _, folder := range []string{home, filepath.Join(home, "tests")} {
			for _, name := range x.filesAround(folder, "*.tfvars", "*.tfvars.json") {
				paths = append(paths, filepath.Join(folder, name))
			}
		}
	}
	for _, file := range s.files {
		if walk.IsVarFile(file.path) {
			paths = append(paths, file.path)
		}
	}
	paths = append(paths, named...)
	slices.Sort(paths)
	seen := map[string]bool{}
	for _, path := range slices.Compact(paths) {
		owner := x.ownerOfVarFile(path, s.top)
		isOwn := slices.Contains(homes, owner)
		isAround := (owner == "" || walk.Within(owner, dir)) && x.IsRunDirectly(dir) && x.mayRun(dir, path)
		if !isOwn && !isAround && !slices.Contains(named, path) || x.IsUnrelated(path) {
			continue
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil || seen[target] { // a dangling link sets nothing
			continue
		}
		seen[target] = true
		src, err := x.loader.ReadFile(target)
		if err != nil || slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(src, []byte(word)) }) {
			isOwn = isOwn && target == path && s.links[path] == nil
			files = append(files, VarFile{&syntax.File{Path: target, Src: src}, isOwn, x.isForBackend(dir, path)})
		}
	}
	return files
}

// ownerOfVarFile returns the nearest module or unit at or above a file, or "".
func (x *Index) ownerOfVarFile(path, top string) string {
	owner := x.tree.EnclosingModule(filepath.Dir(path), top)
	for dir := range walk.Upwards(filepath.Dir(path)) {
		if dir == owner || x.UnitIn(dir) != nil {
			return dir
		}
	}
	return ""
}

func (x *Index) isForBackend(dir, path string) bool {
	relative, _ := filepath.Rel(dir, path) // both are absolute
	return strings.Contains(strings.ToLower(relative), "backend") || slices.ContainsFunc(x.flagsFor(dir, "backend-config"), func(flag scriptFlag) bool {
		return strings.HasSuffix(filepath.ToSlash(path), "/"+strings.TrimLeft(flag.value, "./"))
	})
}

// OtherRootWith returns another module of the project that is run directly and declares an address, or "".
func (x *Index) OtherRootWith(dir string, address addr.Address) string {
	for _, other := range x.holding(x.tree.Project(dir), address) {
		if other != dir && x.IsRunDirectly(other) {
			return other
		}
	}
	return ""
}
