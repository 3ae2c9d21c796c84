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
}

func (c candidate) competesWith(other candidate) bool {
	return (c.old == other.old) != (c.new == other.new)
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
	names.open = nil // what is unpaired by now is a difference
	for i, pair := range pairs {
		pairs[i].Differences = compare(names.describeOld(pair.Old), names.describeNew(pair.New, pair.Call)).differences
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
			like := compare(old, described[i])
			if left.Address.Name == came.Address.Name { // only the type or the module has changed
				like.score++
			}
			if like.score >= leastScore && !namesAnotherObject(left.Address.Type, old, described[i]) {
				found = append(found, candidate{left, came, like})
			}
		}
	}
	return found
}

// settle returns the candidates that beat all their rivals. Where there is none, it returns the best one with its rivals.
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
		if c.score == best[c.old] && c.score == best[c.new] && sharers[c.old]+sharers[c.new] == 2 {
			settled = append(settled, c.pair())
		}
	}
	if settled != nil || candidates == nil {
		return settled
	}
	tied := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.score < candidates[0].score })
	chosen := slices.MaxFunc(tied, func(a, b candidate) int { return cmp.Compare(a.sharedWords(), b.sharedWords()) })
	pair := chosen.pair()
	for _, rival := range tied {
		if !chosen.competesWith(rival) {
			continue
		}
		pair.IsTie = pair.IsTie || rival.sharedWords() == chosen.sharedWords()
		if rival.old == chosen.old {
			pair.Rivals = append(pair.Rivals, rival.new.absolute())
		} else {
			pair.Rivals = append(pair.Rivals, rival.old.absolute())
		}
	}
	return []Pair{pair}
}

func (c candidate) pair() Pair {
	return Pair{Old: c.old.Decl, New: c.new.Decl, Call: c.new.call, Move: addr.Move{From: c.old.end, To: c.new.end}, IsBare: c.isBare}
}

// sharedWords counts the words that both names have.
func (c candidate) sharedWords() int {
	words := func(s side) []string {
		return strings.FieldsFunc(s.Address.Name, func(r rune) bool { return r == '_' || r == '-' })
	}
	others := words(c.new)
	return len(slices.DeleteFunc(words(c.old), func(word string) bool { return !slices.Contains(others, word) }))
}

// spreadDoubts marks the pairs that are only as good as a doubtful one.
func spreadDoubts(pairs []Pair) {
	var doubtful []addr.Address
	for i, pair := range pairs {
		// A block that was left over once its rival had been chosen is no more certain than that choice.
		for _, other := range pairs {
			if pair.Rivals == nil && (slices.Contains(other.Rivals, addr.Absolute{Address: pair.Old.Address}) || slices.Contains(other.Rivals, pair.NewAddress())) {
				pairs[i].RestsOn = other.New.Address
			}
		}
		if pair.Rivals != nil || pair.Differences != nil || pair.IsBare || pairs[i].RestsOn.Exists() {
			doubtful = append(doubtful, pair.New.Address)
		}
	}
	for ; len(doubtful) > 0; doubtful = doubtful[1:] {
		for i, pair := range pairs {
			if !pair.RestsOn.Exists() && pair.New.Address != doubtful[0] && refersTo(pair.New, doubtful[0]) {
				pairs[i].RestsOn, doubtful = doubtful[0], append(doubtful, pair.New.Address)
			}
		}
	}
}

func refersTo(d *module.Decl, address addr.Address) bool {
	for ref := range d.References() {
		if ref.Address == address {
			return true
		}
	}
	return false
}
