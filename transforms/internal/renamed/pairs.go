package renamed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
)

// candidate is a pair that is alike enough to be considered.
type candidate struct {
	old, new side
	likeness
	sharedWords int
}

// pairs settles the clearest pairs first, since a block that refers to a renamed one is told from its siblings by that.
func (v *versions) pairs() (pairs []Pair) {
	names := v.newNames()
	for {
		settled := settle(v.candidates(names))
		if settled == nil {
			break
		}
		for _, pair := range settled {
			names.settle(pair)
			v.left = slices.DeleteFunc(v.left, func(s side) bool {
				return s.Decl == pair.Old || pair.IsTie && slices.Contains(pair.Rivals, s.absolute())
			})
			v.came = slices.DeleteFunc(v.came, func(s side) bool { return s.Decl == pair.New && s.call == pair.Call })
		}
		pairs = append(pairs, settled...)
	}
	unpaired := names.open
	names.open = nil // from here on, a reference to one of those is a difference
	// A block that fits several, and belongs to something that is really gone, went with that.
	pairs = slices.DeleteFunc(pairs, func(pair Pair) bool {
		return pair.IsTie && refersTo(pair.Old, func(address addr.Address) bool { return unpaired[address] })
	})
	for i, pair := range pairs {
		pairs[i].Differences = compare(pair.Old.Address.Kind, names.describeOld(pair.Old), names.describeNew(pair.New, pair.Call)).differences
	}
	spreadDoubts(pairs)
	slices.SortStableFunc(pairs, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(a.New.File.Path, b.New.File.Path), cmp.Compare(a.New.Range.Start.Byte, b.New.Range.Start.Byte))
	})
	return pairs
}

func (v *versions) candidates(names *names) (found []candidate) {
	described := make([]description, len(v.came))
	for i, came := range v.came {
		described[i] = names.describeNew(came.Decl, came.call)
	}
	for _, left := range v.left {
		old := names.describeOld(left.Decl)
		for i, came := range v.came {
			if !v.mayBecome(left, came) {
				continue
			}
			like := compare(left.Address.Kind, old, described[i])
			if left.Address.Name == came.Address.Name { // only the type or the module has changed
				like.score++
			}
			if like.score >= leastScore && !namesAnotherObject(left.Address.Type, old, described[i]) {
				found = append(found, candidate{old: left, new: came, likeness: like})
			}
		}
	}
	return found
}

// settle returns the candidates that beat all their rivals. Where there is none, the names must decide.
func settle(candidates []candidate) (settled []Pair) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	best, sharers := map[side]float64{}, map[side]int{}
	for _, c := range candidates {
		for _, s := range []side{c.old, c.new} {
			if c.score >= best[s] {
				best[s] = c.score
				sharers[s]++
			}
		}
	}
	for _, c := range candidates {
		if c.score == max(best[c.old], best[c.new]) && sharers[c.old]+sharers[c.new] == 2 {
			settled = append(settled, c.pair())
		}
	}
	if settled != nil || candidates == nil {
		return settled
	}
	// One type at a time, since the blocks of the next may refer to these.
	first := candidates[0]
	return settleByName(slices.DeleteFunc(candidates, func(c candidate) bool { return c.score < first.score || c.new.Address.Type != first.new.Address.Type }))
}

// settleByName chooses among candidates that are equally alike.
func settleByName(tied []candidate) (settled []Pair) {
	involving, taken := map[side][]candidate{}, map[side]bool{}
	for i := range tied {
		c := &tied[i]
		c.sharedWords = sharedWords(c.old.Address.Name, c.new.Address.Name)
		involving[c.old], involving[c.new] = append(involving[c.old], *c), append(involving[c.new], *c)
	}
	slices.SortStableFunc(tied, func(a, b candidate) int { return b.sharedWords - a.sharedWords })
	for _, chosen := range tied {
		if taken[chosen.old] || taken[chosen.new] {
			continue
		}
		pair := chosen.pair()
		taken[chosen.old], taken[chosen.new] = true, true
		for _, rival := range slices.Concat(involving[chosen.old], involving[chosen.new]) {
			other := rival.old
			if other == chosen.old {
				other = rival.new
			}
			if other != chosen.new {
				pair.Rivals = append(pair.Rivals, other.absolute())
				pair.IsTie = pair.IsTie || rival.sharedWords >= chosen.sharedWords
			}
		}
		settled = append(settled, pair)
	}
	return settled
}

func (c candidate) pair() Pair {
	return Pair{Old: c.old.Decl, New: c.new.Decl, Call: c.new.call, Move: addr.Move{From: c.old.end, To: c.new.end}, IsBare: c.isBare}
}

// sharedWords counts the words that two names have in common.
func sharedWords(a, b string) int {
	isGap := func(r rune) bool { return r == '_' || r == '-' }
	others := strings.FieldsFunc(b, isGap)
	return len(slices.DeleteFunc(strings.FieldsFunc(a, isGap), func(word string) bool { return !slices.Contains(others, word) }))
}

// spreadDoubts marks the pairs that are only as good as a doubtful one.
func spreadDoubts(pairs []Pair) {
	var doubtful []addr.Address
	for _, pair := range pairs {
		if pair.Rivals != nil || pair.Differences != nil || pair.IsBare {
			doubtful = append(doubtful, pair.New.Address)
		}
	}
	for ; len(doubtful) > 0; doubtful = doubtful[1:] {
		for i, pair := range pairs {
			if !pair.RestsOn.Exists() && pair.New.Address != doubtful[0] && refersTo(pair.New, func(address addr.Address) bool { return address == doubtful[0] }) {
				pairs[i].RestsOn, doubtful = doubtful[0], append(doubtful, pair.New.Address)
			}
		}
	}
}

func refersTo(d *module.Decl, matches func(addr.Address) bool) bool {
	for ref := range d.References() {
		if matches(ref.Address) {
			return true
		}
	}
	return false
}
