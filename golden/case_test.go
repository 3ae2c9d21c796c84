package golden

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"golang.org/x/tools/txtar"
)

const (
	wantPrefix    = "want/"
	appliedPrefix = "applied/"
	reportName    = "report"
)

// goldenCase is one txtar file.
type goldenCase struct {
	name, path string
	archive    *txtar.Archive
	header     map[string][]string
}

var headerLine = regexp.MustCompile(`(?m)^(run|exit|says|plan|then|has|lacks|untouched|init|test|engine|link|encode|git):[ \t]*(.*)$`)

func loadCases(t testing.TB) (cases []*goldenCase) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases in testdata: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), ".txtar")
		c := &goldenCase{name: name, path: path, archive: archive, header: map[string][]string{}}
		for _, line := range headerLine.FindAllStringSubmatch(string(archive.Comment), -1) {
			c.header[line[1]] = append(c.header[line[1]], line[2])
		}
		cases = append(cases, c)
	}
	return cases
}

// get returns the first header line of a kind, or fallback.
func (c *goldenCase) get(kind, fallback string) string {
	if lines := c.header[kind]; lines != nil {
		return lines[0]
	}
	return fallback
}

// commands returns the arguments of each run of tfmend.
func (c *goldenCase) commands(engine string) (commands [][]string) {
	lines := c.header["run"]
	if lines == nil {
		lines = []string{"fix --yes ."}
	}
	for _, line := range lines {
		commands = append(commands, shellWords(strings.ReplaceAll(line, "$ENGINE", engine)))
	}
	return commands
}

// runsEngine reports whether tfmend itself needs an engine in this case.
func (c *goldenCase) runsEngine() bool {
	return strings.Contains(strings.Join(c.header["run"], " "), "$ENGINE")
}

// under returns the files in one of the archive's folders.
func (c *goldenCase) under(prefix string) files {
	found := files{}
	for _, f := range c.archive.Files {
		if name, ok := strings.CutPrefix(f.Name, prefix); ok {
			found[name] = string(f.Data)
		}
	}
	return found
}

func (c *goldenCase) input(t testing.TB) files {
	t.Helper()
	input := c.under("")
	maps.DeleteFunc(input, func(name, _ string) bool {
		return strings.HasPrefix(name, wantPrefix) || strings.HasPrefix(name, appliedPrefix)
	})
	for _, line := range c.header["encode"] {
		name, encoding, _ := strings.Cut(line, " ")
		input[name] = encode(t, input[name], encoding)
	}
	return input
}

func encode(t testing.TB, text, encoding string) string {
	t.Helper()
	var out []byte
	switch encoding {
	case "utf-16":
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			out = append(out, byte(unit), byte(unit>>8))
		}
	case "latin-1":
		for _, r := range text {
			out = append(out, byte(r))
		}
	default:
		t.Fatalf("encode: %q is neither utf-16 nor latin-1", encoding)
	}
	return string(out)
}

// lay writes the input into dir, with the case's symlinks and repository.
func (c *goldenCase) lay(t testing.TB, dir string, input files) {
	t.Helper()
	input.write(t, dir)
	for _, line := range c.header["link"] {
		name, target, _ := strings.Cut(line, " -> ")
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		if err := os.Symlink(filepath.FromSlash(target), path); err != nil {
			t.Skipf("this case needs symlinks: %v", err)
		}
	}
	if c.header["git"] != nil {
		runGit(t, dir, "", "init", "--quiet")
	}
}

// update puts new files in the place of want/.
func (c *goldenCase) update(t testing.TB, want files) {
	t.Helper()
	c.archive.Files = slices.DeleteFunc(c.archive.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, wantPrefix) })
	for _, name := range want.names() {
		c.archive.Files = append(c.archive.Files, txtar.File{Name: wantPrefix + name, Data: []byte(want[name])})
	}
	must(t, os.WriteFile(c.path, txtar.Format(c.archive), 0o644))
}

// shellWords splits a line at the spaces that are not in quotes.
func shellWords(line string) (words []string) {
	var word []rune
	var quote rune
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote, word = r, append([]rune{}, word...)
		case quote != 0 || r != ' ':
			word = append(word, r)
		case word != nil:
			words, word = append(words, string(word)), nil
		}
	}
	return words
}
