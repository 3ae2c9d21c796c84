package golden

import (
	"flag"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/propose"
)

var update = flag.Bool("update", false, "rewrite the want/ files of the cases that run")

func TestCases(t *testing.T) {
	for _, c := range loadCases(t) {
		if c.runsEngine() {
			continue // TestPlans runs it
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir, input := tempDir(t), c.input(t)
			c.lay(t, dir, input)
			if (propose.Request{Paths: []string{dir}}).Check() == nil { // else the case is about its configuration file
				expectPrefilterDropsNothing(t, dir)
			}

			commands := c.commands("")
			last := commands[len(commands)-1]
			for _, earlier := range commands[:len(commands)-1] {
				c.run(t, dir, earlier)
			}
			beforeLast := readFiles(t, dir)
			var report, patch string
			if last[0] == "fix" {
				report, patch = findings(t, dir, last), tfmend(t, dir, inPlaceOfFix(last, "diff")...).stdout
			}
			said := c.run(t, dir, last)
			result := readFiles(t, dir)
			if last[0] != "fix" {
				report = said.summary()
			}

			c.expectHeader(t, said, input, result)
			c.expectWant(t, result.changedFrom(input).with(files{reportName: report}))
			expectWellFormed(t, input, result)
			c.run(t, dir, last)
			expectFiles(t, "a second run", result, readFiles(t, dir))
			if last[0] == "fix" {
				expectPatchGives(t, patch, beforeLast, result)
			}
		})
	}
}

// run runs one of the case's commands, which must exit as the header says.
func (c *goldenCase) run(t *testing.T, dir string, args []string) outcome {
	t.Helper()
	said := tfmend(t, dir, args...)
	if want := c.get("exit", "0"); strconv.Itoa(said.exit) != want || strings.Contains(said.stderr, "a bug in tfmend") {
		t.Fatalf("tfmend %s exited %d, want %s:\n%s", strings.Join(args, " "), said.exit, want, said.summary())
	}
	return said
}

func (c *goldenCase) expectHeader(t *testing.T, said outcome, input, result files) {
	t.Helper()
	var configuration string
	for _, name := range result.names() {
		if isConfiguration(name) {
			configuration += result[name] + "\n"
		}
	}
	for _, pattern := range c.header["says"] {
		if !regexp.MustCompile(pattern).MatchString(said.stdout + said.stderr) {
			t.Errorf("tfmend did not say /%s/:\n%s", pattern, said.summary())
		}
	}
	for _, pattern := range c.header["has"] {
		if !regexp.MustCompile(pattern).MatchString(configuration) {
			t.Errorf("the result lacks /%s/", pattern)
		}
	}
	for _, pattern := range c.header["lacks"] {
		if regexp.MustCompile(pattern).MatchString(configuration) {
			t.Errorf("the result has /%s/", pattern)
		}
	}
	for _, name := range c.header["untouched"] {
		if before, exists := input[name]; !exists || result[name] != before {
			t.Errorf("%s changed, or is not in the case", name)
		}
	}
}

func (c *goldenCase) expectWant(t *testing.T, got files) {
	t.Helper()
	if *update {
		c.update(t, got)
	}
	expectFiles(t, "run with -update to accept", c.under(wantPrefix), got)
}

func expectPatchGives(t *testing.T, patch string, before, after files) {
	t.Helper()
	dir := tempDir(t)
	before.write(t, dir)
	if patch != "" {
		runGit(t, dir, patch, "apply", "--whitespace=nowarn")
	}
	expectFiles(t, "git apply", after, readFiles(t, dir))
}
