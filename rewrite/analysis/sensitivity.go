package analysis

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Level says how much speaks for a value being sensitive.
type Level int

// The degrees, in rising order. All but the first and the last mean that tfmend does not know.
const (
	NotSensitive    Level = iota
	UnseenCaller          // only a caller that tfmend cannot see could make it so
	MaybeSensitive        // it comes from where the trail is lost, such as a remote module or a provider outside the table
	LikelySensitive       // a secret reaches it in some call of the module, or reaches the object that it is taken from
	Sensitive
)

// Secret is the part of a value that is the most likely to be sensitive.
type Secret struct {
	Level Level
	Name  string // as the value's own module names it
}

// Or returns the one that is more likely sensitive, or else the first.
func (s Secret) Or(other Secret) Secret {
	if other.Level > s.Level {
		return other
	}
	return s
}

func (s Secret) atMost(level Level) Secret { return Secret{min(s.Level, level), s.Name} }

// Sensitivity says which values are sensitive.
type Sensitivity struct {
	set  *Set
	fold flow.Fold[flow.Value, Secret]
}

// Of says whether an expression's value, or any part of it, is sensitive.
func (s *Sensitivity) Of(e syntax.Expr) Level { return s.SecretIn(e).Level }

// SecretIn is Of for several expressions, and names the cause.
func (s *Sensitivity) SecretIn(values ...syntax.Expr) Secret {
	return s.worst(s.set.Flow.Values(values))
}

// SecretAt is SecretIn for a part of a value.
func (s *Sensitivity) SecretAt(e syntax.Expr, path flow.Path) Secret {
	return s.fold.Of(flow.Value{Expr: e, Scope: s.set.Flow.Scope, Path: path})
}

func (s *Sensitivity) worst(values []flow.Value) (worst Secret) {
	for _, v := range values {
		worst = worst.Or(s.fold.Of(v))
	}
	return worst
}

func (s *Sensitivity) rule(v flow.Value) Secret {
	source := v.Source()
	named := func(level Level) Secret { return Secret{level, source.String()} }
	switch function, _ := v.Call(); {
	case function != "":
		return s.ofCall(v, source)
	case source.Address == addr.EachValue && source.Kind == flow.Passed && s.set.Types.fold.Of(source.Parts()[0].Whole()).Kind == Sequence:
		return Secret{} // the engines reject a set with a sensitive element
	case source.Kind == flow.Variable:
		return Secret{max(declaredLevel(source), s.passedLevel(source)), strings.Join(strings.Fields(v.Inner().Text()), "")}
	case source.Kind == flow.Attribute:
		return s.inAttribute(source)
	case source.Kind == flow.Lost:
		return named(MaybeSensitive)
	case source.Kind == flow.Output:
		return named(max(declaredLevel(source), s.worst(source.Parts()).Level))
	case v.ComputedKeys() != nil && !v.Path.IsEmpty() && len(source.Parts()) > 1: // a computed key may or may not be the one that is read
		own := v.Field(v.Path.Keys()[0].Name)
		return s.worst(source.Deciders).Or(s.worst(source.Parts()).atMost(max(LikelySensitive, s.fold.Of(v.Scope.Value(own)).Level)))
	}
	return s.worst(source.Inputs())
}

func declaredLevel(source flow.Source) Level {
	switch setting := source.Decl.Get("sensitive"); {
	case setting.Is(true):
		return Sensitive
	case setting.Exists() && !setting.Is(false):
		return MaybeSensitive
	}
	return NotSensitive
}

// passedLevel is sure of a variable only if every call makes it sensitive, or if all its callers are in sight.
func (s *Sensitivity) passedLevel(variable flow.Source) (level Level) {
	parts := variable.Parts()
	isPlain := func(part flow.Value) bool { return s.fold.Of(part).Level != Sensitive }
	if len(parts) > 0 && !variable.Scope.IsRoot() && !slices.ContainsFunc(parts, isPlain) {
		return Sensitive
	}
	if variable.Scope.HasUnseenCallers() {
		level = UnseenCaller
	}
	return max(level, min(s.worst(parts).Level, LikelySensitive))
}

// inAttribute takes the provider's word. An argument that was set to a sensitive value stays so, and an id is public.
func (s *Sensitivity) inAttribute(source flow.Source) Secret {
	described, level := source.Schema(), NotSensitive
	switch {
	case described.IsSensitive:
		level = Sensitive
	case source.Decl == nil || source.Name == "":
		return Secret{MaybeSensitive, source.String()}
	case source.Name != "id" && !described.IsKnown, described.Nested != nil && described.Nested.HoldsSensitive:
		level = MaybeSensitive
	}
	written := s.worst(source.Parts())
	if written.Level > UnseenCaller { // one that rests on a caller keeps its variable's name
		written.Name = source.String()
	}
	// A result shows its secret today, and hides it once it is a local. A block's secret may be another of its arguments.
	if source.Decl != nil && !source.Decl.Get(source.Name).Exists() {
		written = written.atMost(LikelySensitive)
	}
	return Secret{level, source.String()}.Or(written)
}

// regrouping are the other functions that leave each mark on its element.
var regrouping = []string{"chunklist", "flatten", "setproduct", "zipmap"}

var sensitiveCall = regexp.MustCompile(`\bsensitive\s*\(`)

func (s *Sensitivity) ofCall(v flow.Value, source flow.Source) Secret {
	function, args := v.Call()
	switch {
	case function == "sensitive":
		return Secret{Sensitive, "a value in sensitive()"}
	case function == "nonsensitive" && len(args) == 1 && source.Kind == flow.Passed:
		return s.inside(v.Operands()[0]).atMost(s.worst(source.Parts()).Level)
	case s.set.Constants.templateHolds(v, sensitiveCall.MatchString):
		return s.worst(v.Operands()).Or(Secret{MaybeSensitive, "a value in its template"})
	case source.Kind == flow.Passed && s.worst(v.Operands()).Level >= LikelySensitive: // old engines mark all of the result
		return s.worst(source.Inputs()).Or(s.worst(v.Operands()).atMost(LikelySensitive))
	case source.Kind == flow.Passed:
		return s.worst(source.Inputs())
	case !v.Path.IsEmpty() && slices.Contains(regrouping, function):
		return s.worst(v.Operands()).atMost(LikelySensitive)
	}
	return s.worst(v.Operands())
}

// inside returns what stays sensitive in a value without its outermost mark, which is all that nonsensitive takes off.
func (s *Sensitivity) inside(v flow.Value) Secret {
	if function, args := v.Call(); function == "sensitive" && len(args) == 1 {
		v.Expr = args[0]
	}
	v.Expr = s.set.Flow.About(v.Scope).Definition(v.Expr)
	switch function, _ := v.Call(); {
	case s.set.Types.fold.Of(v).IsPrimitive(), function == "templatefile", function == "templatestring":
		return Secret{}
	case v.Source().Kind == flow.Variable:
		return Secret{min(s.passedLevel(v.Source()), MaybeSensitive), v.Source().String()}
	}
	return s.fold.Of(v).atMost(LikelySensitive)
}

var digestFunctions = strings.Fields("base64sha256 base64sha512 md5 sha1 sha256 sha512")

// IsDigest reports whether an expression is a call of a hash function.
func IsDigest(e syntax.Expr) bool {
	name, _ := e.Call()
	return slices.Contains(digestFunctions, name)
}
