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

// addMentions gives each result the lines outside the configuration that name an
// address which its fixes move, and warns of scripts that name one which has moved.
// A line that may mean any of many modules goes to the first alone.
func (p *Proposer) addMentions(results []rewrite.Result) {
	type given struct {
		*deployment.Scripts
		deployment.MentionKey
	}
	isGiven := map[given]bool{}
	take := func(dir string, resource addr.Address, runs bool) (found []script.Mention) {
		scripts := p.Deployments.Scripts(dir, resource.Type)
		for _, key := range p.Deployments.MentionKeys(dir, resource, runs) {
			if !isGiven[given{scripts, key}] {
				isGiven[given{scripts, key}] = true
				found = append(found, scripts.Mentions(key)...)
			}
		}
		return found
	}
	for i := range results {
		result := &results[i]
		for _, item := range rewrite.Applied(result.Items) {
			for _, move := range item.Moves {
				for _, m := range append(take(result.Dir, move.From, true), take(result.Dir, move.From, false)...) {
					result.Mentions = append(result.Mentions, rewrite.Mention{Path: m.Path, Line: m.Line, Move: move})
				}
			}
		}
		slices.SortStableFunc(result.Mentions, func(a, b rewrite.Mention) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	}
	for i := range results {
		result := &results[i]
		for _, move := range result.EarlierMoves {
			for _, m := range take(result.Dir, move.From, true) {
				result.Warnings = append(slices.Clip(result.Warnings), diag.Diagnostic{Path: m.Path, Line: m.Line, Message: fmt.Sprintf(
					"%s has moved to %s, and a command such as -target does nothing with the old address. Change this line.", move.From, move.To)})
			}
		}
	}
}
