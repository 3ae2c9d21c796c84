package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/transforms"
)

const top = "../.."

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// fenced returns the code blocks of a language.
func fenced(markdown, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(markdown, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func allPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob(top + "/*/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	return append(pages, top+"/README.md")
}

func TestReadmeShowsRealOutput(t *testing.T) {
	readme := read(t, top+"/README.md")
	first, _, _ := strings.Cut(fenced(readme, "sh")[0], "#")
	arguments, isGoRun := strings.CutPrefix(first, "go run ./cmd/tfmend ")
	if !isGoRun {
		t.Fatalf("the README's first command is %q", first)
	}
	diff := exec.Command("tfmend", strings.Fields(arguments)...)
	diff.Dir, diff.Env = top, append(os.Environ(), "TFMEND_CACHE_DIR="+t.TempDir())
	out, err := diff.CombinedOutput()
	if err != nil || !strings.Contains(string(out), fenced(readme, "diff")[0]) {
		t.Errorf("the README's diff is not part of the output (%v):\n%s", err, out)
	}
	if strings.Contains(string(out), "review") || strings.Contains(string(out), "Not edited") {
		t.Errorf("this project's own files count against the example:\n%s", out)
	}
}

func TestPagesShowRealFixes(t *testing.T) {
	for _, name := range transforms.Names() {
		t.Run(name, func(t *testing.T) {
			page := transforms.Page(name)
			headings := regexp.MustCompile(`(?m)^#+ .*`).FindAllString(page, -1)
			if diff := cmp.Diff([]string{"# " + name, "## Example", "## What it does", "## Why", "## When the fix is not safe"}, headings); diff != "" {
				t.Fatal(diff)
			}
			before, after := sidesOf(fenced(page, "diff")[0])
			mainTF, command := inModule(t, "")
			t.Chdir(filepath.Dir(mainTF))
			testtree.Parse(before).Write(t)
			args := []string{"fix", "--yes", "--only", name}
			if name == transforms.MissingMove.Name {
				commit(t, strings.ReplaceAll(before, "store", "db"))
				testtree.Parse(before).Write(t)
				args = append(args, "--since", "HEAD")
			}
			if out, err := command(args...).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if diff := cmp.Diff(testtree.Parse(after), testtree.Parse(before).Reread(t)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRecipesShowRealFixes(t *testing.T) {
	page := read(t, top+"/docs/rules.md")
	rules, examples := fenced(page, "hcl"), fenced(page, "diff")
	if len(rules) != 5 || len(examples) != 5 {
		t.Fatalf("the page has %d rules and %d diffs", len(rules), len(examples))
	}
	for i, rule := range rules {
		t.Run(strings.Split(rule, `"`)[1], func(t *testing.T) {
			before, after := sidesOf(examples[i])
			mainTF, command := inModule(t, before)
			t.Chdir(filepath.Dir(mainTF))
			testtree.Files{".tfmend.hcl": rule}.Write(t)
			if out, err := command("fix", "--yes").CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if diff := cmp.Diff(after, read(t, mainTF)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// sidesOf returns the files before and after a diff without hunk headers.
func sidesOf(diff string) (before, after string) {
	for line := range strings.Lines(diff) {
		switch {
		case strings.HasPrefix(line, "-- "): // the name of a file
			before, after = before+line, after+line
		case line[0] == '-':
			before += line[1:]
		case line[0] == '+':
			after += line[1:]
		default:
			before, after = before+line[1:], after+line[1:]
		}
	}
	return before, after
}

// commit makes the working directory a repository with some files in its one commit.
func commit(t *testing.T, files string) {
	t.Helper()
	testtree.Parse(files).Write(t)
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm first"} {
		if out, err := exec.Command("git", strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
}

func TestDocumentedCommandsParse(t *testing.T) {
	invocation := regexp.MustCompile(`(?m)^(?:\$ )?tfmend ([^|>#\n]*)`)
	for _, page := range allPages(t) {
		for _, match := range invocation.FindAllStringSubmatch(strings.Join(fenced(read(t, page), "(?:sh|console)"), ""), -1) {
			cmd, args, err := new(app).root().Find(strings.Fields(match[1]))
			if err == nil {
				err = cmd.ParseFlags(args)
			}
			if err != nil && !strings.HasPrefix(match[1], "completion") {
				t.Errorf("%s: %s: %v", page, match[0], err)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
	for _, page := range allPages(t) {
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
