package propose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/diag"
	"github.com/tfmend/tfmend/rewrite/script"
)

// mentionTaker hands out each mention once, so that a line which may mean any of
// many modules goes to the first alone.
type mentionTaker struct {
	index *deployment.Index
	taken map[mentionGroup]bool
	open  map[position]bool // the first mention of each group without a full name that is taken
	found map[position]bool // the addresses that have a finding or an edit of their own
}

type position struct {
	path  string
	start int
}

func (p *Proposer) newMentionTaker(results []rewrite.Result) mentionTaker {
	taker := mentionTaker{p.Deployments, map[mentionGroup]bool{}, map[position]bool{}, map[position]bool{}}
	for _, result := range results {
		for _, item := range result.Items {
			taker.found[position{item.Place.Path, item.Place.Start}] = true
		}
		for _, change := range result.Changes {
			for _, r := range change.Replacements {
				if change.IsScript {
					taker.found[position{change.Path, r.Start}] = true
				}
			}
		}
	}
	return taker
}

type mentionGroup struct {
	*deployment.Scripts
	deployment.MentionKey
}

// take returns the lines that name the old address of a move: those in code, or else those in prose.
func (t mentionTaker) take(dir string, move addr.Move, runs bool) (found []rewrite.Mention) {
	scripts := t.index.Scripts(dir, script.Prefix(move.From))
	for _, key := range t.index.MentionKeys(dir, move.From, runs) {
		if group := (mentionGroup{scripts, key}); !t.taken[group] {
			t.taken[group] = true
			for _, m := range scripts.Mentions(key) {
				if !t.found[position{m.Path, m.Start}] {
					found = append(found, rewrite.Mention{Path: m.Path, Line: m.Line, Move: move, IsGenerated: m.IsGenerated})
				}
			}
		}
	}
	if runs {
		found = append(found, t.takeOpen(dir, move, false)...)
	}
	return found
}

// takeOpen returns the lines that have the type of a move's old address alone, or else those in which a variable completes the name.
func (t mentionTaker) takeOpen(dir string, move addr.Move, typeAlone bool) (found []rewrite.Mention) {
	for _, group := range t.index.OpenMentions(t.index.Scripts(dir, script.Prefix(move.From)), dir, move.From) {
		if first := (position{group[0].Path, group[0].Start}); group[0].IsType == typeAlone && !t.open[first] {
			t.open[first] = true
			for _, m := range group {
				if !m.Covers(move.To.Type) {
					found = append(found, rewrite.Mention{Path: m.Path, Line: m.Line, Move: move})
				}
			}
		}
	}
	return found
}

// OutdatedScripts returns, for each result, the lines of scripts that name an address which had moved before the run.
func (p *Proposer) OutdatedScripts(results []rewrite.Result) [][]rewrite.Mention {
	return p.newMentionTaker(nil).outdated(results)
}

func (t mentionTaker) outdated(results []rewrite.Result) [][]rewrite.Mention {
	found := make([][]rewrite.Mention, len(results))
	for i, result := range results {
		for _, move := range result.EarlierMoves {
			found[i] = append(found[i], t.take(result.Dir, move, true)...)
		}
	}
	return found
}

// addMentions gives each result the lines outside the configuration that name an
// address which its fixes move, and warns of scripts that name one which has moved.
func (p *Proposer) addMentions(results []rewrite.Result) {
	taker := p.newMentionTaker(results)
	for i, outdated := range p.newMentionTaker(results).outdated(results) {
		result := &results[i]
		for _, item := range rewrite.Applied(result.Items) {
			for _, move := range item.Moves {
				result.Mentions = slices.Concat(result.Mentions, taker.take(result.Dir, move, true), taker.take(result.Dir, move, false))
			}
		}
		slices.SortStableFunc(result.Mentions, func(a, b rewrite.Mention) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
		result.Warnings = slices.Clip(result.Warnings)
		for _, m := range outdated {
			result.Warnings = append(result.Warnings, diag.Diagnostic{Path: m.Path, Line: m.Line, Message: fmt.Sprintf(
				"%s has moved to %s, and a command such as -target does nothing with the old address. Change this line.", m.Move.From, m.Move.To)})
		}
		for _, move := range result.EarlierMoves {
			for _, m := range taker.takeOpen(result.Dir, move, true) {
				result.Warnings = append(result.Warnings, diag.Diagnostic{Path: m.Path, Line: m.Line, Message: fmt.Sprintf(
					"%s has moved to %s, so the type on this line no longer matches it. Make the line match %s too.", move.From, move.To, move.To.Type)})
			}
		}
	}
}
