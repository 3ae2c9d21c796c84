package golden

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// motoAddress stands, in a case, for a mock AWS server of the case's own.
const motoAddress = "127.0.0.1:5599"

func (c *goldenCase) needsMoto() bool {
	return slices.ContainsFunc(c.archive.Files, func(f txtar.File) bool { return bytes.Contains(f.Data, []byte(motoAddress)) })
}

// TestPlans applies each case, runs tfmend, and lets the engine judge the result.
func TestPlans(t *testing.T) {
	t.Parallel()
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		for _, c := range loadCases(t) {
			only := c.get("engine", engine.Name)
			if c.needsMoto() {
				only = "terraform"
			}
			if only == engine.Name && (c.header["plan"] != nil || c.runsEngine()) {
				t.Run(c.name, func(t *testing.T) {
					t.Parallel()
					c.judge(t, engine)
				})
			}
		}
	})
}

func (c *goldenCase) judge(t *testing.T, engine enginetest.Engine) {
	dir, input, applied := tempDir(t), c.input(t), c.under(appliedPrefix)
	if c.needsMoto() {
		address := enginetest.StartMoto(t)
		input, applied = input.replacing(motoAddress, address), applied.replacing(motoAddress, address)
	}
	differs := len(applied) > 0
	if !differs {
		applied = input
	}
	c.lay(t, dir, applied)
	engine.Run(t, dir, "init")
	engine.Apply(t, dir)
	if differs {
		for name := range applied {
			must(t, os.Remove(filepath.Join(dir, name)))
		}
		input.write(t, dir)
	}

	var said outcome
	commands := c.commands(engine.Name)
	for _, command := range commands {
		said = c.run(t, dir, command)
	}
	if c.runsEngine() { // TestCases cannot
		result := input.reread(t, dir)
		c.expectHeader(t, said, input, result)
		c.expectWant(t, result.changedFrom(input))
		expectWellFormed(t, input, result)
		c.run(t, dir, commands[len(commands)-1])
		expectFiles(t, "a second run", result, input.reread(t, dir))
	}
	if c.header["plan"] == nil {
		return
	}
	if differs || c.header["init"] != nil {
		engine.Run(t, dir, "init")
	}
	for _, step := range append([]string{"=> " + c.get("plan", "")}, c.header["then"]...) {
		flags, want, _ := strings.Cut(step, "=>")
		expectChanges(t, step, want, engine.Apply(t, dir, shellWords(flags)...))
	}
	if c.header["test"] != nil {
		engine.Run(t, dir, "test")
	}
}

// reread reads the same files again, and none that an engine has put beside them.
func (f files) reread(t *testing.T, dir string) files {
	t.Helper()
	now := files{}
	for name := range f {
		data, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		now[name] = string(data)
	}
	return now
}

func (f files) replacing(old, with string) files {
	replaced := files{}
	for name, text := range f {
		replaced[name] = strings.ReplaceAll(text, old, with)
	}
	return replaced
}

// expectChanges takes "none", or ADDRESS=action globs, optional after a "?".
func expectChanges(t *testing.T, step, want string, changes enginetest.Changes) {
	t.Helper()
	var seen []string
	for address, action := range changes {
		seen = append(seen, address+"="+action)
	}
	slices.Sort(seen)
	unexpected := slices.Clone(seen)
	for word := range strings.FieldsSeq(want) {
		glob, optional := strings.CutPrefix(word, "?")
		fits := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") + "$").MatchString
		if !optional && word != "none" && !slices.ContainsFunc(seen, fits) {
			t.Errorf("%s\nthe plan lacks %s", step, glob)
		}
		unexpected = slices.DeleteFunc(unexpected, fits)
	}
	if len(unexpected) > 0 {
		t.Errorf("%s\nthe plan also has %s", step, strings.Join(unexpected, " "))
	}
}
