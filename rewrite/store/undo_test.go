package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/rewrite/walk"
)

func TestWhereUndoFindsARun(t *testing.T) {
	root := enter(t, files{"repo/mod/main.tf": "old", "repo/mod/sub/x": "", "repo/other/x": "", "start/x": ""})
	t.Chdir("start")
	must(t, fix(t, "../repo/mod", groupOf("old", "new", "../repo/mod/main.tf"))[0])
	for dir, found := range map[string]bool{"start": true, "repo": true, "repo/mod": true, "repo/mod/sub": true, "repo/other": false} {
		u, err := LastRun(filepath.Join(root, dir), walk.HasConfig)
		if !found {
			if !errors.Is(err, ErrNoRun) {
				t.Errorf("from %s: got %v, want ErrNoRun", dir, err)
			}
			continue
		}
		must(t, err)
		u.Close()
		if diff := cmp.Diff([]File(groupOf("new", "old", filepath.Join(root, "repo", "mod", "main.tf"))), u.Changes); diff != "" {
			t.Errorf("from %s: %s", dir, diff)
		}
	}
}

func TestUndoRefusesAnEditedModule(t *testing.T) {
	enter(t, twoModules("old"))
	fix(t, ".", edit("old", "new")...)
	put(t, files{"a/out.tf": "mine"})
	wantError(t, undo("."), "out.tf", "edited after")
	wantTree(t, files{"a/main.tf": "new", "a/out.tf": "mine", "b/main.tf": "old", "b/out.tf": "old"})
	if unfinished(t, ".") != 0 {
		t.Error("a refusal made a finished run unfinished")
	}
	put(t, files{"a/out.tf": "new"})
	undoAll(t)
}

func install(t *testing.T, name, journal, tree string) {
	t.Helper()
	journal = strings.ReplaceAll(journal, "/TREE", filepath.ToSlash(tree))
	put(t, files{filepath.Join(os.Getenv("TFMEND_CACHE_DIR"), "journal", name): journal})
}

// Every release must pass this with the fixture as it is.
func TestVersion1Journal(t *testing.T) {
	if filepath.Separator != '/' {
		t.Skip("the fixture has Unix paths")
	}
	journal, err := os.ReadFile("testdata/version1.journal")
	must(t, err)
	for name, tail := range map[string]string{"1-a.kept": "", "1-a.unfinished": `{"groups":[[{"pa`} {
		root := enter(t, files{"a/main.tf": "second", "a/café.tf": "new", "b/main.tf": "mine"})
		install(t, name, string(journal)+tail, root)
		must(t, undo("."))
		wantTree(t, files{"a/main.tf": "old \xff\r\n", "a/café.tf": "old", "b/main.tf": "mine"})
	}
}

func TestUnreadableJournals(t *testing.T) {
	if filepath.Separator != '/' {
		t.Skip("the journals have Unix paths")
	}
	for journal, message := range map[string]string{
		`{"version":2,"trees":["/TREE"]}` + "\n":                    "format version 2",
		`{"version":3,"trees":{}}` + "\n":                           "format version 3",
		"rubbish\n":                                                 "damaged",
		`{"version":1,"trees":["/TREE"]}` + "\nrubbish\n":           "line 2",
		`{"version":1,"trees":["/TREE"]}` + "\n" + `{"failed":[0]}`: "no group 0",
	} {
		install(t, "1-a.kept", journal, enter(t, nil))
		wantError(t, undo("."), "1-a.kept", message)
	}
	enter(t, nil)
	install(t, "1-a.kept", `{"version":2,"trees":["/elsewhere"]}`+"\n", "")
	wantNoRun(t)
}

func TestOrderSurvivesAClockSetBack(t *testing.T) {
	enter(t, twoModules("v0"))
	fix(t, ".", edit("v0", "v1")...)
	c, err := openCache()
	must(t, err)
	all, err := c.journals()
	must(t, err)
	must(t, os.Rename(all[0].path(), filepath.Join(c.journalDir(), "9000000000000000000-a.kept")))
	fix(t, ".", edit("v1", "v2")...)
	must(t, undo("."))
	wantTree(t, twoModules("v1"))
}

func TestPruning(t *testing.T) {
	enter(t, files{"a/main.tf": "", "b/main.tf": "old", "c/main.tf": "old"})
	abandoned := locked(t, "b")
	must(t, abandoned.Write([]Group{groupOf("old", "new", "b/main.tf")})[0])
	abandoned.Unlock()
	fix(t, "c", groupOf("old", "new", "c/main.tf"))
	for i := range keepPerTree + 3 {
		must(t, fix(t, "a", groupOf(strings.Repeat("x", i), strings.Repeat("x", i+1), "a/main.tf"))[0])
	}
	c, err := openCache()
	must(t, err)
	if all, _ := c.journals(); len(all) != keepPerTree+2 {
		t.Errorf("%d journals, want %d for the busy tree and one for each other", len(all), keepPerTree)
	}
	c.prune(time.Now().Add(keepFor + time.Hour))
	if all, _ := c.journals(); len(all) != 1 || unfinished(t, "b") != 1 {
		t.Errorf("%d journals are left, want only the unfinished one", len(all))
	}
}
