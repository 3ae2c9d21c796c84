// Package ruletest runs rules on the inputs of a directory of cases, and compares what comes out with what each case expects.
package ruletest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/patch"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

// The parts of a case.
const (
	inputDir     = "input"
	expectedDir  = "expected"
	findingsFile = "findings.txt"
)

// Outcome is what became of one case.
type Outcome struct {
	Dir   string
	Rules []string // that had a finding
	Diff  []byte   // from what the case expects to what came out; nil if they are the same

	inputs, results map[string][]byte // by the path within the case
}

// Run runs the cases at and below the request's one path. Only the user's rules run, and what the request asks for with them.
func Run(ctx context.Context, request propose.Request) (outcomes []Outcome, err error) {
	dirs, err := casesIn(request.Paths[0])
	if err != nil {
		return nil, err
	}
	for _, dir := range dirs {
		rules, err := propose.Request{Paths: []string{dir}, Rules: request.Rules}.RulesInForce()
		if err != nil {
			return nil, err
		}
		unasked := slices.DeleteFunc(transforms.Names(), func(name string) bool {
			return slices.Contains(request.With, name) || slices.Contains(request.With, transforms.GroupOf(name))
		})
		outcome, err := runCase(ctx, dir, propose.Request{GivenRules: rules, With: request.With, Skip: unasked})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes, nil
}

func casesIn(top string) (dirs []string, err error) {
	err = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || entry.Name() != inputDir {
			return err
		}
		dirs = append(dirs, filepath.Dir(path))
		return fs.SkipDir
	})
	if err == nil && dirs == nil {
		err = fmt.Errorf("%s has no cases. A case is a directory that holds %s/ and %s/", top, inputDir, expectedDir)
	}
	return dirs, err
}

// runCase works on a copy, so that the pins, callers and exclusions of the repository around the case do not count.
func runCase(ctx context.Context, dir string, request propose.Request) (o Outcome, err error) {
	work, err := os.MkdirTemp("", "tfmend-case")
	if err != nil {
		return o, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	input := os.DirFS(filepath.Join(dir, inputDir))
	o = Outcome{Dir: dir, results: map[string][]byte{}}
	if o.inputs, err = filesIn(input); err != nil {
		return o, err
	}
	if err := os.CopyFS(work, input); err != nil {
		return o, err
	}
	request.Paths = []string{work}
	proposer, err := propose.New(ctx, request)
	if err != nil {
		return o, err
	}
	proposal, err := proposer.Propose(ctx, nil)
	if err != nil {
		return o, err
	}
	name := func(shown string) string {
		within, _ := filepath.Rel(proposer.Tree.Roots()[0], proposer.Tree.Abs(shown)) // both are absolute
		return filepath.ToSlash(within)
	}
	maps.Copy(o.results, o.inputs)
	o.results[findingsFile] = []byte{}
	for _, result := range proposal.Results() {
		for _, problem := range result.Problems {
			return o, diag.Diagnostic{Path: inputDir + "/" + name(problem.Path), Line: problem.Line, Message: problem.Message}
		}
		for _, change := range result.Changes {
			o.results[name(change.Path)] = change.Content()
		}
		for _, item := range result.Items {
			o.Rules = append(o.Rules, item.Transform)
			o.results[findingsFile] = fmt.Appendf(o.results[findingsFile], "%s:%d: %s [%s]\n", name(item.Place.Path), item.Place.Line(), item.Grade, item.Transform)
		}
	}
	return o, o.compare()
}

func filesIn(tree fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = fs.ReadFile(tree, path)
		}
		return err
	})
}

// compare expects a file that the case does not list to stay as it is. It compares the findings only if the case has them.
func (o *Outcome) compare() error {
	listed, err := filesIn(os.DirFS(filepath.Join(o.Dir, expectedDir)))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	expected := maps.Clone(o.inputs)
	maps.Copy(expected, listed)
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		o.Diff = append(o.Diff, patch.Unified(filepath.ToSlash(filepath.Join(o.Dir, expectedDir, name)), expected[name], o.results[name])...)
	}
	return nil
}

// Accept makes what came out the case's expectation.
func (o Outcome) Accept() error {
	dir := filepath.Join(o.Dir, expectedDir)
	var failures []error
	for name, content := range o.results {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil || name == findingsFile || string(content) != string(o.inputs[name]) {
			failures = append(failures, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666))
		}
	}
	return errors.Join(failures...)
}
