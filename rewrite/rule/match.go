package rule

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor/setting"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Glob is a text in which * stands for any text, and ? for one character.
type Glob struct {
	Text    string
	pattern *regexp.Regexp // nil if the text has neither
}

func newGlob(text string) Glob {
	if !strings.ContainsAny(text, "*?") {
		return Glob{Text: text}
	}
	return Glob{text, regexp.MustCompile(`(?s)^` + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(text)) + `$`)}
}

func (g Glob) matches(text string) bool {
	return g.Text == "*" || g.Text == text || g.pattern != nil && g.pattern.MatchString(text)
}

// word returns the longest plain word that every match holds, or else the fallback.
func (g Glob) word(fallback string) string {
	longest := ""
	for part := range strings.FieldsFuncSeq(g.Text, func(r rune) bool { return strings.ContainsRune(`*?/\"$%`, r) || r < ' ' || r > '~' }) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	if len(longest) < 3 {
		return fallback
	}
	return longest
}

// Pattern chooses blocks by their header.
type Pattern struct {
	Block      string // resource, data, ephemeral, module or provider
	Type, Name Glob   // a module call and a provider have only a name
	needle     syntax.Needle
	exact      addr.Address // the kind and the type, unless that is a glob
}

var kinds = map[string]addr.Kind{"resource": addr.KindResource, "data": addr.KindData, "ephemeral": addr.KindEphemeral, "module": addr.KindModule}

// parsePattern reads TYPE, TYPE.NAME, data.TYPE, data.TYPE.NAME, provider.NAME or module.NAME.
func parsePattern(text string) (_ Pattern, ok bool) {
	words, p := strings.Split(text, "."), Pattern{Block: "resource", Name: newGlob("*")}
	if slices.ContainsFunc(words, func(word string) bool { return !patternWord.MatchString(word) }) {
		return p, false
	}
	if _, isKind := kinds[words[0]]; isKind || words[0] == "provider" {
		p.Block, words = words[0], words[1:]
	}
	switch hasType := p.Block != "module" && p.Block != "provider"; {
	case len(words) == 1 && !hasType:
		p.Name = newGlob(words[0])
	case len(words) == 1:
		p.Type = newGlob(words[0])
	case len(words) == 2 && hasType && !slices.Contains([]string{"var", "local", "output"}, words[0]):
		p.Type, p.Name = newGlob(words[0]), newGlob(words[1])
	default:
		return p, false
	}
	p.needle.Word = p.Type.word(p.Name.word(p.Block))
	if p.Type.pattern == nil {
		p.exact = addr.Address{Kind: kinds[p.Block], Type: p.Type.Text}
	}
	return p, true
}

var patternWord = regexp.MustCompile(`^[\pL\pN_*?-]+$`)

// Condition is an argument that must be a literal which matches a glob, or a setting that must not be set.
type Condition struct {
	Path    setting.Path
	Glob    Glob
	IsUnset bool
}

// isSet reports whether a block writes a setting as anything but null.
func isSet(d *module.Decl, path setting.Path) bool {
	return slices.ContainsFunc(setting.Written(d, path), func(m syntax.Member) bool { return m.Block != nil || !m.Value.IsNull() })
}

func (r *Rule) holdsFor(d *module.Decl) bool {
	return allHold(r.Where, d) && (r.Unless == nil || !allHold(r.Unless, d)) &&
		!slices.ContainsFunc(r.Has, func(path setting.Path) bool { return !isSet(d, path) })
}

func (c Condition) holdsFor(d *module.Decl) bool {
	if c.IsUnset {
		return !isSet(d, c.Path)
	}
	written := setting.Written(d, c.Path)
	if written == nil {
		return false
	}
	value, isLiteral := written[len(written)-1].Value.Literal() // an override comes last
	text, hasText := textOf(value)
	return isLiteral && hasText && c.Glob.matches(text)
}

func allHold(conditions []Condition, d *module.Decl) bool {
	return !slices.ContainsFunc(conditions, func(c Condition) bool { return !c.holdsFor(d) })
}

// textOf spells a string, a number or a bool.
func textOf(value cty.Value) (string, bool) {
	if value == cty.NilVal || value.IsNull() {
		return "", false
	}
	text, err := convert.Convert(value, cty.String)
	if err != nil {
		return "", false
	}
	return text.AsString(), true
}

// subjects returns the blocks of a module that the rule is about.
func (r *Rule) subjects(m *module.Module) (found []*module.Decl) {
	for _, pattern := range r.Match {
		if pattern.exact.Type != "" && !m.MayDeclare(pattern.needle, pattern.exact) {
			continue
		}
		for _, d := range pattern.find(m, func(address addr.Address, text []byte) bool { return r.mayMatter(m, address, text) }) {
			isOurs := r.Providers == nil || d.Kind != "module" && slices.Contains(r.Providers, m.ProviderOfBlock(d))
			isRepeat := len(r.Match) > 1 && slices.ContainsFunc(found, func(other *module.Decl) bool { return other.Block == d.Block })
			if isOurs && !isRepeat && r.holdsFor(d) {
				found = append(found, d)
			}
		}
	}
	return found
}

// mayMatter rules a block out without a parse if every step needs a setting that it lacks and that nothing reads.
func (r *Rule) mayMatter(m *module.Module, address addr.Address, text []byte) bool {
	return r.Steps == nil || slices.ContainsFunc(r.Steps, func(step Step) bool {
		_, adds := step.Operation.(setting.Set)
		return adds || step.Path == nil || mayName(m, address, text, step.Path)
	})
}

func mayName(m *module.Module, address addr.Address, text []byte, path []string) bool {
	lacks := func(name string) bool { return !syntax.Needle{Word: name, Form: syntax.Whole}.MayBeIn(text) }
	// The keys of an argument may be written elsewhere, as in a local.
	isInText := !lacks(path[0]) && (!slices.ContainsFunc(path, lacks) || !schema.Of(address).At(path[:1]).IsBlock)
	return isInText || m.MayRead(address, path[0])
}

// providerBlocks returns the provider configurations of a module, and those that its tests put in their place.
func providerBlocks(m *module.Module) []*module.Decl {
	found := m.ProviderConfigurations()
	for _, b := range m.TestBlocks("provider") {
		if len(b.Labels) == 1 {
			found = append(found, &module.Decl{Block: b, All: []*syntax.Block{b}})
		}
	}
	return found
}

func (p Pattern) find(m *module.Module, mayMatter func(addr.Address, []byte) bool) []*module.Decl {
	if p.Block == "provider" {
		if !m.MayHold(p.needle) {
			return nil
		}
		return slices.DeleteFunc(providerBlocks(m), func(d *module.Decl) bool {
			return !p.Name.matches(d.Labels[0]) && !p.Name.matches(m.ProviderOfBlock(d).Type)
		})
	}
	search := module.Search{Needle: p.needle, MayMatter: func(address addr.Address, text []byte) bool {
		return p.Name.matches(address.Name) && mayMatter(address, text)
	}}
	if search.Type = p.exact; p.Type.pattern != nil {
		kind := kinds[p.Block]
		search.FitsType = func(address addr.Address) bool { return address.Kind == kind && p.Type.matches(address.Type) }
	}
	return m.Find(search)
}
