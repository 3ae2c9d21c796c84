// Command bench measures tfmend diff side by side with its peers, on any tree,
// and on trees that it generates. docs/performance.md has the figures.
//
//	go run ./golden/bench [-runs N] [-module DIR] [TREE]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const astGrepRule = `id: null-resource
language: hcl
rule: {kind: block, has: {kind: string_lit, regex: '^"null_resource"$'}}`

func main() {
	runs := flag.Int("runs", 9, "runs of each command; the median counts")
	slowRuns := flag.Int("slow-runs", 1, "runs of ast-grep and terraform fmt on the whole tree, which take minutes")
	module := flag.String("module", "examples/legacy", "the module for the comparison with terraform fmt")
	generated := flag.Bool("generated", true, "also measure the generated trees")
	roots := flag.Int("verify", 0, "also measure fix --verify on this many small roots")
	flag.Parse()
	scratch, err := os.MkdirTemp("", "tfmend-bench")
	if err != nil {
		log.Fatal(err)
	}
	b := bench{tfmend: filepath.Join(scratch, "tfmend"), scratch: scratch, runs: *runs}
	build := exec.Command("go", "build", "-o", b.tfmend, "./cmd/tfmend")
	build.Stderr, build.Env = os.Stderr, append(os.Environ(), "CGO_ENABLED=0")
	err = build.Run()
	if tree := flag.Arg(0); err == nil && tree != "" {
		err = b.peers(tree, *slowRuns)
	}
	if err == nil {
		err = compare(*module, b.diff(), command{"terraform fmt -check", []string{"terraform", "fmt", "-check"}, *runs})
	}
	if err == nil && *generated {
		err = b.generated()
	}
	if err == nil && *roots > 0 {
		err = b.verify(*roots)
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

func (b bench) diff() command { return command{"tfmend diff", []string{b.tfmend, "diff"}, b.runs} }

func (b bench) peers(tree string, slowRuns int) error {
	// Unless told, ast-grep takes no .tf file for HCL, and is done in no time.
	config := filepath.Join(b.scratch, "sgconfig.yml")
	if err := os.WriteFile(config, []byte("ruleDirs: []\nlanguageGlobs: {hcl: ['*.tf']}\n"), 0o600); err != nil {
		return err
	}
	return compare(tree, b.diff(),
		command{"tfmend diff --with legacy", []string{b.tfmend, "diff", "--with", "legacy"}, b.runs},
		command{"grep -rF", []string{"grep", "-rF", "--include=*.tf", "null_resource", "."}, b.runs},
		command{"ast-grep scan", []string{"ast-grep", "scan", "--config", config, "--inline-rules", astGrepRule, "--globs", "*.tf", "."}, slowRuns},
		command{"terraform fmt -check", []string{"terraform", "fmt", "-check", "-recursive"}, slowRuns})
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
