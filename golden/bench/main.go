// Command bench measures tfmend diff side by side with its peers, on any tree,
// and on trees that it generates. docs/performance.md has the figures.
//
//	go run ./golden/bench [-runs N] [-hook FILE] [-rules] [-rename "FROM TO DIR"] [TREE]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const astGrepRule = `id: null-resource
language: hcl
rule: {kind: block, has: {kind: string_lit, regex: '^"null_resource"$'}}`

func main() {
	runs := flag.Int("runs", 9, "runs of each command; the median counts")
	slowRuns := flag.Int("slow-runs", 3, "runs of ast-grep, which is slow")
	hook := flag.String("hook", "examples/legacy/main.tf", "the file to check as a hook does, in a git repository")
	generated := flag.Bool("generated", true, "also measure the generated trees")
	roots := flag.Int("verify", 0, "also measure fix --verify on this many small roots")
	rules := flag.Bool("rules", false, "measure only what rules and packs cost in TREE")
	var renames []string
	flag.Func("rename", "measure only this rename in TREE, as `FROM TO DIR`; may be repeated", func(rename string) error {
		renames = append(renames, rename)
		return nil
	})
	flag.Parse()
	scratch, err := os.MkdirTemp("", "tfmend-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := bench{tfmend: filepath.Join(scratch, "tfmend"), scratch: scratch, runs: *runs}
	build := exec.Command("go", "build", "-o", b.tfmend, "./cmd/tfmend")
	build.Stderr, build.Env = os.Stderr, append(os.Environ(), "CGO_ENABLED=0")
	err = build.Run()
	switch {
	case err != nil:
	case *rules:
		err = b.rules(flag.Arg(0))
	case renames != nil:
		err = b.renames(flag.Arg(0), renames)
	default:
		err = b.all(flag.Arg(0), *slowRuns, *hook, *generated, *roots)
	}
	_ = os.RemoveAll(scratch)
	if err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	tfmend, scratch string
	runs            int
}

func (b bench) diff() command {
	return command{name: "tfmend diff", args: []string{b.tfmend, "diff"}, runs: b.runs}
}

func (b bench) all(tree string, slowRuns int, hook string, generated bool, roots int) (err error) {
	if tree != "" {
		err = b.peersWithAndWithoutOtherFiles(tree, slowRuns)
	}
	if err == nil {
		err = b.hook(hook)
	}
	if err == nil && generated {
		err = b.generated()
	}
	if err == nil && roots > 0 {
		err = b.verify(roots)
	}
	return err
}

// renames compares diff on a tree with renames that are written there, and taken back after each run.
func (b bench) renames(tree string, renames []string) error {
	commands := []command{b.diff()}
	for _, rename := range renames {
		args := append([]string{b.tfmend, "rename", "--yes"}, strings.Fields(rename)...)
		commands = append(commands, command{name: args[3], args: args, runs: b.runs, undo: []string{b.tfmend, "undo", "--yes"}})
	}
	return compare(tree, commands...)
}

// hook compares the check of one file with terraform fmt on its module, and with grep on its repository.
func (b bench) hook(file string) error {
	dir := filepath.Dir(file)
	repo, err := exec.Command("git", "-C", dir, "rev-parse", "--show-toplevel").Output()
	if err != nil {
		return fmt.Errorf("%s is in no git repository: %w", file, err)
	}
	return compare(dir,
		command{name: "tfmend check FILE", args: []string{b.tfmend, "check", filepath.Base(file)}, runs: b.runs},
		command{name: "terraform fmt -check", args: []string{"terraform", "fmt", "-check"}, runs: b.runs},
		command{name: "grep -rF", args: []string{"grep", "-rF", "null_resource", strings.TrimSpace(string(repo))}, runs: b.runs})
}

func (b bench) peersWithAndWithoutOtherFiles(tree string, slowRuns int) error {
	if err := b.peers(tree, slowRuns); err != nil {
		return err
	}
	alone := filepath.Join(b.scratch, "tf-files-alone")
	paths, err := doublestar.Glob(os.DirFS(tree), "**/*.tf", doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	if err != nil {
		return err
	}
	for _, path := range paths {
		src, err := os.ReadFile(filepath.Join(tree, path))
		if errors.Is(err, fs.ErrNotExist) { // a dangling link
			continue
		}
		copied := filepath.Join(alone, path)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(copied), 0o700), os.WriteFile(copied, src, 0o600)); err != nil {
			return err
		}
	}
	return b.peers(alone, slowRuns)
}

func (b bench) peers(tree string, slowRuns int) error {
	// Unless told, ast-grep takes no .tf file for HCL, and is done in no time.
	config := filepath.Join(b.scratch, "sgconfig.yml")
	if err := os.WriteFile(config, []byte("ruleDirs: []\nlanguageGlobs: {hcl: ['*.tf']}\n"), 0o600); err != nil {
		return err
	}
	return compare(tree, b.diff(),
		command{name: "tfmend diff --with legacy", args: []string{b.tfmend, "diff", "--with", "legacy"}, runs: b.runs},
		command{name: "grep -rF", args: []string{"grep", "-rF", "--include=*.tf", "null_resource", "."}, runs: b.runs},
		command{name: "grep -rF, every file", args: []string{"grep", "-rF", "null_resource", "."}, runs: b.runs},
		command{name: "ast-grep scan", args: []string{"ast-grep", "scan", "--config", config, "--inline-rules", astGrepRule, "--globs", "*.tf", "."}, runs: slowRuns})
}

func (b bench) generated() error {
	for _, tree := range []monorepo{
		{files: 10_000, toFix: 100},
		{files: 100_000, toFix: 100},
		{files: 100_000, toFix: 1_000},
		{files: 10_000, toFix: 10_000},
	} {
		dir := filepath.Join(b.scratch, fmt.Sprintf("%d-files-%d-to-fix", tree.files, tree.toFix))
		if err := tree.write(dir); err != nil {
			return err
		}
		if err := compare(dir, b.diff()); err != nil {
			return err
		}
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	return nil
}
