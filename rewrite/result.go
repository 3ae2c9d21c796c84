package rewrite

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/edit"
)

// Grade says what a fix does to the next plan.
type Grade int

// The grades, from harmless to unfixable.
const (
	GradeSafe   Grade = iota // the next plan is the same, apart from moves and new markers
	GradeReview              // the next plan may differ, and the message says how
	GradeManual              // no right edit is known
)

func (g Grade) String() string { return [...]string{"safe", "review", "manual"}[g] }

// Result is what a run makes of one module. Every position in it refers to the
// files as they are on disk, and every path is one that the process can open.
type Result struct {
	Dir       string
	Items     []Item            // ordered by path and position
	Changes   []Change          // ordered by path; empty if there is a Problem
	Problems  []diag.Diagnostic // errors, each of which leaves the module whole
	Warnings  []diag.Diagnostic // such as a suppression that suppresses nothing
	Mentions  []Mention         // other files that still name a moved address
	HasNotice bool              // one of the Warnings says why there is nothing to fix here yet
	// HasRuleMistake says that the Problems lie in the user's rules, so that no module may be written.
	HasRuleMistake bool
	// EarlierMoves are the changes of type that the module had before the run.
	EarlierMoves []addr.Move
}

// Item is a finding as it is reported.
type Item struct {
	ID        ItemID
	Transform string
	Grade     Grade
	Address   addr.Address // of the block that it is in, if that has one
	Message   string       // one line: what is wrong, and what the fix does or the next step
	Notes     []string
	Parts     Parts // the Message and the Notes, taken apart
	Place     Place
	Doubt     Doubt // what plans must show to settle it
	Applied   bool  // its fix is part of Changes
	IsLater   bool  // its fix was applied on top of another, and may rest on that
	IsRoutine bool  // it comes from a pack, whose like findings a report may count instead of listing them
	Effects
}

// Note adds a note for people and for the machine formats.
func (item *Item) Note(text string) {
	item.Notes, item.Parts.Notes = append(slices.Clip(item.Notes), text), append(slices.Clip(item.Parts.Notes), text)
}

// Parts are what a report tells a person about a finding.
type Parts struct {
	Problem string   // what is wrong
	Fix     string   // what the fix does; "" if there is none
	Reasons []Reason // why it is not safe, and the next step
	Notes   []string
}

// Reason is a cause of a grade, which many findings may share.
type Reason struct {
	Text string
	At   string // path:line as the user would write it, or "" if it is at the finding itself
}

func (r Reason) String() string {
	if r.At == "" {
		return r.Text
	}
	return r.Text + " (" + r.At + ")"
}

// Effects is what a fix announces about the time after it.
type Effects struct {
	Needs   Engines        // the oldest engines that run the result; zero if any does
	Moves   []addr.Move    // resources that get a new address
	Symbols []addr.Move    // data sources, variables, locals and outputs that get a new name, which needs no move
	Renames []addr.Rename  // attributes that get a new name by those moves
	Creates []addr.Address // markers, by address within the module
	Updates []addr.Address // resources that the next plan updates in place, once
	Sets    []addr.Path    // the attributes that get a new value by those updates; every other keeps its own
	Ignores []addr.Path    // attributes of the finding's resource whose pending changes may vanish
	// AddsProviders and RemovesProviders hold the names of providers that the module starts or ceases to ask for.
	AddsProviders, RemovesProviders []string
	// PrintsAtDestroy holds the resources whose sensitive values show at apply, if the next plan replaces them.
	PrintsAtDestroy []addr.Address
	// NeedsInit and NeedsUpgrade say that init must run before the next plan: for a module, or with -upgrade for a provider.
	NeedsInit, NeedsUpgrade bool
	// RemovesGuard says that the fix would destroy a resource in any state that is not converted. Only a proof of every state keeps it.
	RemovesGuard bool
	Advice       []string // sentences for the machine formats, each shared by all fixes of a kind
	Cautions     []string // the advice that the summary shows too
}

// Engines holds a version of each engine, such as "1.9" and "1.10".
type Engines struct{ Terraform, OpenTofu string }

// Place is a span of bytes in a file.
type Place struct {
	Path       string
	Source     []byte // the whole file
	Start, End int
}

// Line returns the number of the line on which the place starts, from 1.
func (p Place) Line() int { return 1 + bytes.Count(p.Source[:p.Start], []byte("\n")) }

// Change is a file's new content, with the findings behind each part of it.
type Change = edit.Change

// Mention is a line outside the configuration that names a moved address.
type Mention struct {
	Path        string
	Line        int
	Move        addr.Move
	IsGenerated bool // it is in a module's generated list of resources
}

// ChangeOf returns the change of a file, or the zero Change.
func (r Result) ChangeOf(path string) Change {
	i, found := slices.BinarySearchFunc(r.Changes, path, func(c Change, path string) int { return strings.Compare(c.Path, path) })
	if !found {
		return Change{}
	}
	return r.Changes[i]
}

// Applied returns the items whose fixes are part of the changes.
func Applied(items []Item) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !item.Applied })
}

// ItemID is what the edits of an item's fix carry. It stays the same when the item's path is shown otherwise.
type ItemID = edit.FindingID

// HasProblems reports whether any module has an error.
func HasProblems(results []Result) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return len(r.Problems) > 0 })
}

// ChangedFiles counts the changes.
func ChangedFiles(results []Result) (n int) {
	for _, r := range results {
		n += len(r.Changes)
	}
	return n
}
