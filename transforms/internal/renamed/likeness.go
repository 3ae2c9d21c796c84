package renamed

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/transforms/internal/move"
)

// leastScore is the share of their arguments in which two blocks must agree.
const leastScore = 0.6

// likeness is how far two blocks agree.
type likeness struct {
	score       float64 // from 0 to 1
	differences []string
	isBare      bool
}

// compare gives each argument and each kind of nested block the same weight, so that a long list of tags decides nothing.
func compare(kind addr.Kind, old, now description) (like likeness) {
	names := keysOfBoth(old, now)
	if len(names) == 0 {
		return likeness{score: 1, isBare: true}
	}
	for _, name := range names {
		paths, same := keysOfBoth(old[name], now[name]), 0
		for _, path := range paths {
			before, wasSet := old[name][path]
			if after, isSet := now[name][path]; wasSet && isSet && before == after {
				same++
			}
		}
		like.score += float64(same) / float64(len(paths))
		if same < len(paths) {
			like.differences = append(like.differences, name)
		}
	}
	like.score /= float64(len(names))
	// In a short block, one such difference would outweigh all that agrees.
	if like.score > 0 && !slices.ContainsFunc(like.differences, func(name string) bool { return !changesWithNames(kind, name, old, now) }) {
		like.score = max(like.score, leastScore)
	}
	return like
}

// changesWithNames reports whether a difference leaves the object the same one: a count that came or went, or another release of a module.
func changesWithNames(kind addr.Kind, name string, old, now description) bool {
	if name == "count" || name == "for_each" {
		return old[name] == nil || now[name] == nil
	}
	return kind == addr.KindModule && (name == "source" || name == "version")
}

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// namesAnotherObject reports whether the blocks spell different names for their objects, or manage them
// through different providers. A move would then save nothing.
func namesAnotherObject(resourceType string, old, now description) bool {
	if before, after := old["provider"], now["provider"]; before != nil && after != nil && !maps.Equal(before, after) {
		return true
	}
	noun := resourceType[strings.LastIndexByte(resourceType, '_')+1:] // as in the bucket of an aws_s3_bucket
	return slices.ContainsFunc([]string{"name", "name_prefix", "identifier", noun, noun + "_name", noun + "_id"}, func(name string) bool {
		before, after := old[name][""], now[name][""]
		// A literal and a template may give one name, and the policy of an aws_iam_policy is its content.
		return name != "policy" && before.isLiteral == after.isLiteral && before.text != "" && after.text != "" && before.text != after.text
	})
}

// mayBecome reports whether an engine can move one block's objects to the other.
func (v *versions) mayBecome(old, now side) bool {
	from, to := old.Address, now.Address
	if now.call != nil {
		return from.IsResourceOf(to.Type)
	}
	if from.Kind == addr.KindModule && to.Kind == addr.KindModule {
		return v.haveOneSource(old.Decl, now.Decl)
	}
	return from.Kind == to.Kind && (from.Type == to.Type || from.Type == move.OldType && to.Type == move.NewType)
}

// haveOneSource allows for another version of a module, and for a directory that was renamed with its call.
func (v *versions) haveOneSource(old, now *module.Decl) bool {
	if dir := v.index.CalleeDir(v.before, old.Address); dir != "" {
		newDir := v.index.CalleeDir(v.now, now.Address)
		return newDir == dir || newDir != "" && v.index.Callee(v.before, old.Address) == nil
	}
	before, _, _ := strings.Cut(v.before.CallSource(old.Address), "?")
	after, _, _ := strings.Cut(v.now.CallSource(now.Address), "?")
	return before == after
}
