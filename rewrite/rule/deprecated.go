package rule

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor/setting"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Deprecated returns the transform that reports what the schema of one of HashiCorp's providers deprecates, apart from what some rules are about.
func Deprecated(name, provider string, rules []*Rule) rewrite.Transform {
	d := deprecated{provider: provider, release: provider + " " + schema.Version(provider), rules: map[string][]*Rule{}}
	t := rewrite.Transform{Name: name, Run: d.run, Needles: syntax.Words(provider)}
	t.Summary = "Reports what the schema of " + d.release + " deprecates and no other rule of the pack mends."
	t.Page = "# " + name + "\n\n" + t.Summary + " A finding has the provider's own message, where the schema has one.\n"
	for _, r := range rules {
		for _, pattern := range r.Match {
			key := schema.Key(addr.Address{Kind: kinds[pattern.Block], Type: pattern.Type.Text})
			if pattern.Block == "provider" {
				key = schema.ProviderKey(pattern.Name.Text)
			}
			d.rules[key] = append(d.rules[key], r)
		}
	}
	return t
}

type deprecated struct {
	provider, release string
	rules             map[string][]*Rule // by the key of their type in the schema table
}

func (x deprecated) run(p *rewrite.Pass) (found []rewrite.Finding) {
	m, needle := p.Module, syntax.Needle{Word: x.provider}
	if !m.MayHold(needle) {
		return nil
	}
	subjects := m.Find(module.Search{
		Needle:   needle,
		FitsType: func(address addr.Address) bool { return address.Provider() == x.provider },
		MayMatter: func(address addr.Address, text []byte) bool {
			return slices.ContainsFunc(schema.Deprecations(schema.Key(address)), func(d schema.Deprecation) bool {
				return d.Path == nil || mayName(m, address, text, d.Path)
			})
		},
	})
	if schema.Deprecations(schema.ProviderKey(x.provider)) != nil {
		subjects = append(subjects, m.ProviderConfigurations()...)
	}
	for _, d := range subjects {
		if m.ProviderOfBlock(d) == module.ParseProvider(x.provider) {
			found = append(found, x.usesOf(p, d)...)
		}
	}
	return found
}

func (x deprecated) usesOf(p *rewrite.Pass, d *module.Decl) (found []rewrite.Finding) {
	key, subject := schema.Key(d.Address), strings.TrimSuffix(schema.Key(d.Address), ".*")
	if d.Kind == "provider" {
		key, subject = schema.ProviderKey(x.provider), "provider"
	}
	for _, deprecation := range schema.Deprecations(key) {
		path := setting.Path(deprecation.Path)
		message := strings.Join(append([]string{subject}, path...), ".") + " is deprecated in " + x.release
		if theirs := strings.Join(strings.Fields(deprecation.Message), " "); theirs != "" {
			message += "; the provider says: " + theirs
		} else {
			message += "; its page in the provider's documentation says what to use"
		}
		written, read := x.coverage(key, path)
		if path == nil {
			if !written {
				found = append(found, rewrite.Manual(d.Header, message))
			}
			continue
		}
		if members := setting.Written(d, path); members != nil && !written {
			found = append(found, rewrite.Manual(members[0].NameRange, message))
		}
		if read || !d.Address.Exists() {
			continue
		}
		reads, _ := p.Flow.ReadsOf(d, path)
		for _, read := range reads {
			if read.Scope == p.Flow.Scope {
				found = append(found, rewrite.Manual(read.Range(), message))
			}
		}
	}
	return found
}

// coverage reports whether a rule speaks of a setting where it is written, and where it is read.
func (x deprecated) coverage(key string, path setting.Path) (written, read bool) {
	for _, r := range x.rules[key] {
		if slices.ContainsFunc(r.Where, func(c Condition) bool { return !c.IsUnset }) { // it leaves other values alone
			continue
		}
		if r.Steps == nil {
			return true, true
		}
		for _, step := range r.Steps {
			_, adds := step.Operation.(setting.Set)
			_, extracts := step.Operation.(setting.Extract)
			if !adds && len(step.Path) <= len(path) && slices.Equal(step.Path, path[:len(step.Path)]) {
				written, read = true, read || !extracts
			}
		}
	}
	return written, read
}
