package analysis

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Level says whether a value is sensitive.
type Level int

// The degrees, in rising order.
const (
	NotSensitive Level = iota // provably not sensitive
	MaybeSensitive
	Sensitive // known to be sensitive
)

// Sensitivity says which of a module's values are sensitive or ephemeral.
type Sensitivity struct {
	m   *module.Module
	set *Set

	// For the outputs of a module call, its variables are what the call passes.
	caller  *Sensitivity
	call    *module.Decl
	callees cache[addr.Address, *Sensitivity]

	levels, computedItems cache[hclsyntax.Expression, Level]
	ephemeral             cache[addr.Address, addr.Address]
}

// Of says whether an expression's value, or any part of it, is sensitive.
func (s *Sensitivity) Of(e syntax.Expr) Level {
	e = e.Inner()
	if !e.Exists() {
		return NotSensitive
	}
	name, _ := e.Call()
	if name == "sensitive" || s.set.Flow.OriginOf(e).isSecret() {
		return Sensitive
	}
	level, isOverInstances := s.overInstances(e)
	if isOverInstances {
		return level
	}
	if ref, ok := module.PathRef(e); ok {
		level = s.referenceLevel(ref)
		for _, step := range ref.Rest {
			level = max(level, s.Of(step.Computed))
		}
		return level
	}
	for _, child := range e.Children() {
		level = max(level, s.Of(child))
	}
	if name == "templatefile" && s.templateMarks(e) {
		return max(level, MaybeSensitive)
	}
	if name == "nonsensitive" { // clears the outermost mark alone
		if s.set.Types.Of(e).Kind == String {
			return NotSensitive
		}
		return min(level, MaybeSensitive)
	}
	return level
}

// templateMarks reports whether the file of a templatefile call lies in the module, and calls sensitive itself.
func (s *Sensitivity) templateMarks(call syntax.Expr) bool {
	_, args := call.Call()
	if len(args) == 0 {
		return false
	}
	name := strings.TrimPrefix(strings.Trim(args[0].Text(), `"`), "${path.module}")
	text, err := s.set.Deployments.ReadAsset(filepath.Join(s.m.Dir, name))
	return err == nil && sensitiveCall.MatchString(text)
}

var sensitiveCall = regexp.MustCompile(`\bsensitive\s*\(`)

func (s *Sensitivity) referenceLevel(ref module.Ref) Level {
	switch kind := ref.Address.Kind; {
	case ref.Address == addr.EachValue:
		if owner := s.m.Owner(ref.Arg.Block.Top()); owner != nil {
			if s.set.Types.Of(owner.Get("for_each")).Kind == Sequence {
				return NotSensitive // the engines reject a set with a sensitive element
			}
			level := s.OfPart(owner.Get("for_each"), nil)
			if len(ref.Rest) > 0 {
				return min(level, MaybeSensitive) // the secret may be another attribute
			}
			return level
		}
	case kind == addr.KindBuiltIn:
		return NotSensitive
	case kind == addr.KindLocal:
		return s.OfPart(s.m.LocalValue(ref.Address.Name), ref.Rest)
	case kind == addr.KindVariable:
		return s.variableLevel(ref)
	case kind == addr.KindModule:
		return s.outputLevel(ref)
	default:
		return s.attributeLevel(ref)
	}
	return MaybeSensitive
}

// Cause returns the part of an expression that gives it its level: a reference, if one does.
func (s *Sensitivity) Cause(e syntax.Expr) syntax.Expr {
	const mostLocals = 20 // they may form a cycle
	level := s.Of(e)
	for locals := 0; locals < mostLocals; {
		e = e.Inner()
		ref, isRef := module.PathRef(e)
		parts := slices.DeleteFunc(e.Children(), func(part syntax.Expr) bool { return s.instancesIn(part) != nil })
		if isRef && ref.Address.Kind == addr.KindLocal {
			value, _ := s.set.Flow.standsFor(ref)
			parts, locals = []syntax.Expr{value}, locals+1
		} else if isRef {
			break
		}
		at := slices.IndexFunc(parts, func(part syntax.Expr) bool { return part.Exists() && s.Of(part) >= level })
		if at < 0 {
			break
		}
		e = parts[at]
	}
	return e
}

// OfPart is Of for what some steps select from a value. A sensitive key makes its whole object sensitive.
func (s *Sensitivity) OfPart(e syntax.Expr, steps []syntax.Step) Level {
	if !e.Exists() {
		return NotSensitive
	}
	if len(steps) == 0 || steps[0].Name == "" || !e.Field(steps[0].Name).Exists() {
		return s.levels.get(e.Node, MaybeSensitive, func() Level { return s.Of(e) })
	}
	level := s.OfPart(e.Field(steps[0].Name), steps[1:])
	if e.ComputedKeys() == nil {
		return level
	}
	return max(level, s.computedItems.get(e.Node, MaybeSensitive, func() (worst Level) {
		items, _ := e.Object()
		for _, item := range items {
			if item.Name == "" { // the key may turn out to be the name that is read
				worst = max(worst, s.Of(item.Key), min(s.Of(item.Value), MaybeSensitive))
			}
		}
		return worst
	}))
}

// variableLevel allows for callers that are out of sight, unless the module is
// a root. A variable is known to be sensitive only if every call makes it so.
func (s *Sensitivity) variableLevel(ref module.Ref) Level {
	variable := s.m.Lookup(ref.Address)
	switch {
	case variable == nil:
		return MaybeSensitive
	case variable.Get("sensitive").Is(true):
		return Sensitive
	case variable.Get("sensitive").Exists() && !variable.Get("sensitive").Is(false):
		return MaybeSensitive
	case s.caller != nil:
		return s.caller.OfPart(s.call.Get(ref.Address.Name), ref.Rest)
	}
	var passed []Level
	if s.m.HasBackend() {
		passed = append(passed, NotSensitive)
	}
	for _, call := range s.set.Deployments.Calls(s.m.Dir) {
		passed = append(passed, s.set.In(call.Caller).Sensitivity.OfPart(call.Get(ref.Address.Name), ref.Rest))
	}
	switch {
	case len(passed) > 0 && slices.Min(passed) == Sensitive:
		return Sensitive
	case s.m.HasBackend() && slices.Max(passed) == NotSensitive && s.set.Deployments.UnresolvedCallers(s.m.Dir) == nil:
		return NotSensitive
	}
	return MaybeSensitive
}

// outputOf returns the output of a callee that a reference in the caller reads, or nil if it is not one alone.
func outputOf(callee, caller *module.Module, ref module.Ref) *module.Decl {
	steps, call := ref.Attribute(), caller.Lookup(ref.Address)
	if len(steps) == 0 || call == nil || call.Repetition() != nil && !ref.Rest[0].Bracket {
		return nil
	}
	return callee.Lookup(addr.Output(steps[0].Name))
}

// maxCallDepth ends a search among modules that call each other.
const maxCallDepth = 16

func (s *Sensitivity) outputLevel(ref module.Ref) Level {
	callee := s.set.Deployments.Callee(s.m, ref.Address)
	if callee == nil || callee.HasTwins() || s.depth() > maxCallDepth {
		return MaybeSensitive
	}
	output := outputOf(callee, s.m, ref)
	switch {
	case output == nil:
		return MaybeSensitive
	case output.Get("sensitive").Is(true):
		return Sensitive
	}
	inCall := s.callees.get(ref.Address, nil, func() *Sensitivity {
		return &Sensitivity{m: callee, set: s.set.In(callee), caller: s, call: s.m.Lookup(ref.Address)}
	})
	// A secret may be another part of the output than the one that is read.
	return min(inCall.OfPart(output.Get("value"), ref.Attribute()[1:]), MaybeSensitive)
}

func (s *Sensitivity) depth() int {
	if s.caller == nil {
		return 0
	}
	return 1 + s.caller.depth()
}

var digestFunctions = strings.Fields("base64sha256 base64sha512 md5 sha1 sha256 sha512")

// IsDigest reports whether an expression is a call of a hash function.
func IsDigest(e syntax.Expr) bool {
	name, _ := e.Call()
	return slices.Contains(digestFunctions, name)
}
