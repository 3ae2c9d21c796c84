package deployment

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/walk"
)

var (
	jobAddress = addr.Resource("null_resource", "job")
	newEngines = Feature{Terraform: "1.9", OpenTofu: "1.10"}
)

const declaredJob = "resource \"null_resource\" \"job\" {}\n"

func runGit(t *testing.T, lines ...string) {
	t.Helper()
	for _, line := range lines {
		args := strings.Fields("-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false " + line)
		if out, err := exec.Command("git", args...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
}

// indexAt returns the index of a run on one directory, and that directory.
func indexAt(t *testing.T, path string) (*Index, string) {
	t.Helper()
	tree, err := walk.Find(t.Context(), []string{path}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return NewIndex(tree, func(string) Engine { return "" }), tree.Roots()[0]
}

func TestHiddenFilesAreDoubts(t *testing.T) {
	for hidden, isDoubt := range map[string]bool{"ops/ship.sh": true, "docs/guide.md": false} {
		testtree.Files{"app/main.tf": declaredJob, hidden: ""}.Enter(t)
		runGit(t, "init -q", "add .", "update-index --skip-worktree "+hidden)
		if err := os.Remove(hidden); err != nil {
			t.Fatal(err)
		}
		x, dir := indexAt(t, "app")
		if doubts := x.Supports(dir, newEngines).Doubts; strings.Contains(filepath.ToSlash(strings.Join(doubts, "")), hidden) != isDoubt {
			t.Errorf("%s: got %v", hidden, doubts)
		}
	}
}

func TestASuperprojectIsSearched(t *testing.T) {
	testtree.Files{
		"sub/main.tf": declaredJob, "main.tf": `module "s" { source = "./sub" }`, ".gitmodules": "",
		"ship.sh": "terraform apply -target=module.s.null_resource.job", ".gitlab-ci.yml": "image: hashicorp/terraform:1.5.7",
	}.Enter(t)
	runGit(t, "-C sub init -q", "-C sub add .", "-C sub commit -qm x", "init -q", "add .")
	x, dir := indexAt(t, "sub")
	if mentions := x.ScriptsNaming(dir, jobAddress); len(mentions) != 1 || x.IsInRepoOf(dir, mentions[0][0]) {
		t.Errorf("got the mentions %v", mentions)
	}
	if doubts := x.Supports(dir, newEngines).Doubts; len(doubts) != 1 || !strings.Contains(doubts[0], ".gitlab-ci.yml:1") {
		t.Errorf("got the doubts %v", doubts)
	}
}

func TestLinkedScripts(t *testing.T) {
	const command = "terraform apply -target=null_resource.job"
	for target, isInRepo := range map[string]bool{"../dev/redo.sh": true, "../../shared/redo.sh": false, "../../shared": false} {
		testtree.Files{"repo/dev/main.tf": declaredJob, "repo/prod/main.tf": declaredJob, "repo/dev/redo.sh": command, "shared/redo.sh": command}.Enter(t)
		if err := os.Symlink(target, "repo/prod/link"); err != nil {
			t.Skip(err)
		}
		runGit(t, "-C repo init -q")
		x, dir := indexAt(t, "repo/prod")
		mentions := x.ScriptsNaming(dir, jobAddress)
		if len(mentions) != 1 {
			t.Fatalf("%s: got %v", target, mentions)
		}
		if _, isCertain := x.ModulesMeantBy(dir, mentions[0][0]); isCertain || x.IsInRepoOf(dir, mentions[0][0]) != isInRepo {
			t.Errorf("%s: it is certain (%v), or in the wrong repository", target, isCertain)
		}
	}
}

func TestASearchedFileCanGoStale(t *testing.T) {
	for _, c := range []struct {
		name, text string
		isStale    bool
	}{
		{"old.sh", "terraform taint null_resource.job", true},
		{"new.sh", "terraform state list | grep null_resource", true},
		{"Dockerfile", "FROM hashicorp/terraform:1.5.7", true},
		{"old.sh", "echo something else", false},
		{"notes.md", "null_resource.job", false},
	} {
		x, leaf := index(t, chain+declaredJob+"-- old.sh --\necho", "")
		x.ScriptsNaming(leaf, jobAddress)
		testtree.Files{c.name: c.text}.Write(t)
		if got := x.StaleModules([]string{leaf})[leaf]; (filepath.Base(got) == c.name) != c.isStale {
			t.Errorf("%s with %q: got %q", c.name, c.text, got)
		}
	}
}
