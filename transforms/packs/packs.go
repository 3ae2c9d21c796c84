// Package packs holds the provider upgrades: a directory of rule files for each provider.
package packs

import (
	"embed"
	"io/fs"
	"slices"
	"sync"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/config"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/rule"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Group is the name that selects every pack.
const Group = "providers"

//go:embed */*.hcl
var files embed.FS

// Pack is the rules for one of HashiCorp's providers, whose name it has. They are read only when asked for.
type Pack struct {
	Name string
	// RuleNames holds the names of its transforms, and needs no parse.
	RuleNames  func() []string
	Rules      func() []*rule.Rule
	Transforms func() []rewrite.Transform
}

// All lists the packs.
var All = []Pack{
	newPack("aws"), newPack("azurerm"), newPack("google", "google-beta"), newPack("helm"),
	newPack("kubernetes"), newPack("tls"), newPack("random"), newPack("local"),
}

// newPack also takes the providers that are built from the same source under another name.
func newPack(name string, twins ...string) Pack {
	reporter := name + "-deprecated"
	sources := sync.OnceValue(func() (sources []rule.Source) {
		paths, _ := fs.Glob(files, name+"/*.hcl") // the pattern is valid
		for _, path := range paths {
			src, _ := files.ReadFile(path) // it is embedded
			sources = append(sources, rule.Source{File: &syntax.File{Path: path, Src: src}})
		}
		return sources
	})
	p := Pack{Name: name}
	p.RuleNames = sync.OnceValue(func() (names []string) {
		for _, source := range sources() {
			names = append(names, config.RuleNames(source.File)...)
		}
		return append(names, reporter)
	})
	p.Rules = sync.OnceValue(func() []*rule.Rule {
		rules, mistakes := rule.Read(sources(), nil)
		if mistakes != nil {
			panic(mistakes) // every test of a pack reads it
		}
		for _, r := range rules {
			if r.Providers != nil {
				continue
			}
			for _, provider := range append([]string{name}, twins...) {
				r.Providers = append(r.Providers, module.ParseProvider(provider))
			}
		}
		return rules
	})
	p.Transforms = sync.OnceValue(func() (all []rewrite.Transform) {
		for _, r := range p.Rules() {
			all = append(all, r.Transform())
		}
		all = append(all, rule.Deprecated(reporter, name, p.Rules()))
		for i := range all {
			all[i].OptIn, all[i].Group, all[i].Pack = true, Group, name
		}
		return all
	})
	return p
}

// IsNamedBy reports whether a name selects the pack or one of its rules.
func (p Pack) IsNamedBy(name string) bool {
	return name == Group || name == p.Name || slices.Contains(p.RuleNames(), name)
}
