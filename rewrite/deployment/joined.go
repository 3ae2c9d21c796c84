package deployment

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment/terragrunt"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/rewrite/walk"
)

// Joined is the code that Terragrunt puts in one directory with a module, for one unit. It copies
// the unit's source, lays the unit's own files over that, and then writes what generate asks for.
type Joined struct {
	*module.Module
	// Unread names a part of it that tfmend cannot read, or that a run fixes apart from the module, or is "".
	Unread string

	index       *Index
	generatedAt map[string]string // by the path of a generated file
	overwrites  map[string]string // what takes the place of one of the module's files, by its path
}

// Joined returns the code that Terragrunt joins to the module in a directory, once for the units that have the same.
func (x *Index) Joined(dir string) []*Joined {
	return x.joined.Get(dir, func() (all []*Joined) {
		seen := map[string]bool{}
		for _, unit := range slices.Concat(x.Units(dir), x.UnitsJoining(dir)) {
			if j := x.join(dir, unit); !seen[j.key()] {
				seen[j.key()], all = true, append(all, j)
			}
		}
		return all
	})
}

// Generated returns the code that Terragrunt writes for a unit.
func (x *Index) Generated(unit *Unit) *Joined {
	j := x.newJoined()
	return j.with(unit.OwnDir, j.generate(unit, "", map[string]*module.File{}))
}

func (x *Index) newJoined() *Joined {
	return &Joined{index: x, generatedAt: map[string]string{}, overwrites: map[string]string{}}
}

func (x *Index) join(dir string, unit *Unit) *Joined {
	j, byName := x.newJoined(), map[string]*module.File{}
	if dir != unit.ModuleDir {
		j.Unread = "the source of the unit in " + x.Show(unit.Dir)
	}
	for _, layer := range slices.Compact([]string{unit.ModuleDir, unit.OwnDir}) {
		if layer == "" {
			continue
		}
		for _, f := range x.Module(layer).Files() {
			if old := byName[filepath.Base(f.Path)]; old == nil || old.Path != f.Path { // both may link to one file
				j.lay(dir, byName, f, x.Show(f.Path))
			}
		}
	}
	byName = j.generate(unit, dir, byName)
	maps.DeleteFunc(byName, func(_ string, f *module.File) bool { return x.Module(dir).File(f.Path) == f })
	return j.with(dir, byName)
}

// lay puts a file in the place of any of its name.
func (j *Joined) lay(dir string, byName map[string]*module.File, f *module.File, what string) {
	name := filepath.Base(f.Path)
	if old := byName[name]; old != nil && dir != "" && j.index.Module(dir).File(old.Path) == old {
		j.overwrites[old.Path] = what
	}
	byName[name] = f
}

func (j *Joined) generate(unit *Unit, dir string, byName map[string]*module.File) map[string]*module.File {
	for _, label := range slices.Sorted(maps.Keys(unit.generated)) {
		generated := unit.generated[label]
		place := j.index.place(generated.Path, generated.Line)
		name := filepath.Clean(strings.ReplaceAll(generated.Name, terragrunt.Unknown, "unknown"))
		if generated.Name == terragrunt.Unknown {
			name += ".tf"
		}
		if !walk.IsModuleFile(name) || name != filepath.Base(name) || generated.Yields && byName[name] != nil {
			continue
		}
		code, isWhole := readable(generated.Text)
		f := &module.File{File: &syntax.File{Path: filepath.Join(unit.Dir, name), Src: []byte(code)}}
		if !isWhole || hidesNames(f.File) {
			j.Unread = "what it generates at " + place
		}
		j.generatedAt[f.Path] = place
		j.lay(dir, byName, f, "what it generates at "+place)
	}
	return byName
}

// with completes the joined code, as a version of the module in dir that has none of that module's files.
func (j *Joined) with(dir string, byName map[string]*module.File) *Joined {
	content := map[string][]byte{}
	for _, f := range j.index.Module(dir).Files() {
		content[f.Path] = nil
	}
	for _, f := range byName {
		content[f.Path] = f.Src
	}
	j.Module = j.index.Module(dir).WithVersions(content)
	return j
}

// readable makes code of a text with unknown parts. It is whole unless such a part may hold blocks or locals.
func readable(text string) (code string, isWhole bool) {
	var kept strings.Builder
	depth, inLocals, isWhole := 0, false, true
	for line := range strings.Lines(text) {
		if depth == 0 {
			inLocals = strings.HasPrefix(strings.TrimSpace(line), "locals")
		}
		if strings.Contains(line, terragrunt.Unknown) && strings.Trim(line, terragrunt.Unknown+" \t\r\n") == "" {
			isWhole = isWhole && depth > 0 && (depth > 1 || !inLocals)
			continue
		}
		depth += strings.Count(line, "{") - strings.Count(line, "}")
		kept.WriteString(strings.ReplaceAll(line, terragrunt.Unknown, "null"))
	}
	return kept.String(), isWhole
}

// hidesNames reports whether a block is invalid that may declare something. A provider's settings do not.
func hidesNames(f *syntax.File) bool {
	return slices.ContainsFunc(f.Sections(), func(s *syntax.Section) bool {
		_, fault := s.Blocks()
		return fault != nil && (s.Head == nil || s.Head[0] != "provider")
	})
}

// key is the same for units that join the same code.
func (j *Joined) key() string {
	key := fmt.Sprint(j.Unread != "", slices.Sorted(maps.Keys(j.overwrites)))
	for _, f := range j.Files() {
		key += fmt.Sprintf("%q%q", filepath.Base(f.Path), f.Src)
	}
	return key
}

// Place returns the file and line of a block, or of the settings that generate it.
func (j *Joined) Place(b *syntax.Block) string {
	if place := j.generatedAt[b.File.Path]; place != "" {
		return place
	}
	return j.index.PlaceOfBlock(b)
}

// Names returns a block for each address that the joined code declares, and for each that it refers to.
func (j *Joined) Names() (declared, used map[addr.Address]*syntax.Block) {
	declared, used = map[addr.Address]*syntax.Block{}, map[addr.Address]*syntax.Block{}
	for _, f := range j.Files() {
		for _, s := range f.Sections() {
			blocks, _ := s.Blocks() // Unread tells of a fault
			for _, b := range blocks {
				declared[module.AddressOf(b)] = b
				for _, arg := range b.Args {
					if b.Kind == "locals" {
						declared[addr.Local(arg.Name)] = b
					}
				}
				for ref := range module.BlockReferences(b) {
					used[ref.Address] = b
				}
			}
		}
	}
	delete(declared, addr.Address{})
	return declared, used
}

// JoinedCalls returns the places at which code that Terragrunt adds to another module declares or overrides
// a call of the module in dir, and those at which it refers to one.
func (x *Index) JoinedCalls(dir string) (calls, references []string) {
	callers := x.Ancestors(dir)
	for _, unit := range x.AllUnits() {
		mayCall := unit.OwnDir != unit.ModuleDir && unit.OwnDir != "" && x.Module(unit.OwnDir).Declared("module") != nil
		for _, generated := range unit.generated {
			mayCall = mayCall || strings.Contains(generated.Text, "module")
		}
		if mayCall && unit.ModuleDir != "" {
			callers = append(callers, unit.ModuleDir)
		}
	}
	slices.Sort(callers)
	for _, caller := range slices.Compact(callers) {
		for _, j := range x.Joined(caller) {
			isCall := func(address addr.Address) bool {
				return x.CalleeDir(j.Module, address) == dir || x.CalleeDir(x.Module(caller), address) == dir
			}
			declared, used := j.Names()
			calls, references = append(calls, j.placesOf(declared, isCall)...), append(references, j.placesOf(used, isCall)...)
		}
	}
	slices.Sort(calls)
	slices.Sort(references)
	return slices.Compact(calls), slices.Compact(references)
}

func (j *Joined) placesOf(blocks map[addr.Address]*syntax.Block, counts func(addr.Address) bool) (places []string) {
	for address, b := range blocks {
		if counts(address) {
			places = append(places, j.Place(b))
		}
	}
	return places
}

// ProviderPlaces returns where the joined code uses one of HashiCorp's providers, and where it declares it.
func (j *Joined) ProviderPlaces(provider string) (uses, declarations []string) {
	for _, b := range j.ProviderUsers(provider) {
		uses = append(uses, j.Place(b))
	}
	entries, blocks := j.ProviderDeclarations(provider)
	for _, entry := range entries {
		blocks = append(blocks, entry.Block)
	}
	for _, b := range blocks {
		declarations = append(declarations, j.Place(b))
	}
	return slices.Compact(uses), slices.Compact(declarations)
}

// Overwriter names what Terragrunt puts in the place of a file of the module in dir, for some unit, or returns "".
func (x *Index) Overwriter(dir, path string) string {
	for _, j := range x.Joined(dir) {
		if what := j.overwrites[path]; what != "" {
			return what
		}
	}
	return ""
}

// unitReplacing returns a unit that lays or generates a file over one below its source, or nil.
func (x *Index) unitReplacing(path string) *Unit {
	for dir := range walk.Upwards(filepath.Dir(path)) {
		name, _ := filepath.Rel(dir, path) // the one lies in the other
		for _, unit := range x.Units(dir) {
			if unit.OwnDir != "" && unit.OwnDir != dir && exists(unit.OwnDir, name) {
				return unit
			}
			for _, generated := range unit.generated {
				if filepath.Clean(generated.Name) == name && !generated.Yields {
					return unit
				}
			}
		}
	}
	return nil
}
