// Package providerversion moves the version argument of a provider block to required_providers.
package providerversion

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// sources is the first version that takes an object with a source as an entry.
var sources = deployment.Feature{Terraform: "0.13", OpenTofu: deployment.AnyOpenTofu}

// byHashiCorp holds the providers whose implied source is known to be the right one.
var byHashiCorp = strings.Fields(`archive aws azuread azurerm cloudinit consul dns external google google-beta helm http
	kubernetes local nomad null random template tfe time tls vault`)

// Findings returns one for each provider block with a version.
func Findings(p *rewrite.Pass) (found []rewrite.Finding) {
	blocks := slices.DeleteFunc(p.Module.BlocksMatching("provider", syntax.Needle{Word: "version", Form: syntax.Whole}), func(b *syntax.Block) bool { return b.Arg("version") == nil || len(b.Labels) != 1 })
	for _, b := range blocks {
		const deprecated = "current engines warn of version in a provider block"
		name, version := b.Labels[0], b.Arg("version")
		entries, siblings := p.Module.DeclarationsNamed(name)
		text, isString := version.Value.StringLiteral()
		isPlain := func(b *syntax.Block) bool { return !b.File.IsJSON() && !p.Module.File(b.File.Path).Override }
		switch {
		case !isString || strings.ContainsAny(text, "\"\\$%\n"),
			slices.ContainsFunc(siblings, func(b *syntax.Block) bool { return b.Arg("version") != nil && !isPlain(b) }),
			slices.ContainsFunc(entries, func(entry *syntax.Arg) bool { return !isPlain(entry.Block) }):
			found = append(found, rewrite.Manual(version.Range, deprecated+", and this one is not a plain string, or is also set in JSON or an override file; move it to required_providers"))
			continue
		}
		f := rewrite.Safe(version.Range, deprecated, edit.RemoveArg(version)).Titled("moves it to required_providers")
		if len(entries) > 0 {
			constrain(&f, entries[0], text)
		} else {
			declare(p, &f, blocks, name, text)
		}
		found = append(found, f)
	}
	return found
}

// constrain adds a constraint to an entry. The engines take all constraints together.
func constrain(f *rewrite.Finding, entry *syntax.Arg, constraint string) {
	value := entry.Value
	if _, isObject := value.Object(); isObject {
		value = value.Field("version")
	}
	if !value.Exists() {
		f.Edit(edit.Alone(edit.AddItem(entry.Value, "version", strconv.Quote(constraint))))
		return
	}
	existing, isString := value.StringLiteral()
	switch {
	case !isString:
		f.Raise(rewrite.GradeManual, value.Range(), "the version in required_providers is not a plain string; add the constraint there")
	case !slices.Contains(strings.Split(strings.ReplaceAll(existing, " ", ""), ","), strings.ReplaceAll(constraint, " ", "")) && existing != constraint:
		f.Edit(edit.Replace(value.Range(), strconv.Quote(existing+", "+constraint)))
	}
}

// declare adds an entry, and the blocks around it that are missing. A module may
// have one required_providers block, so the fixes of a pass all aim at one place, and take turns.
func declare(p *rewrite.Pass, f *rewrite.Finding, providers []*syntax.Block, name, constraint string) {
	entry := func(in *syntax.Block, levels int) edit.Arg {
		if p.Deployments.Supports(p.Module.Dir, sources).Obstacle != "" || hasPlainEntries(p.Module) {
			return edit.Arg{Name: name, Code: strconv.Quote(constraint)}
		}
		refactor.RaiseFloor(p, f, sources)
		items := []edit.Arg{{Name: "version", Code: strconv.Quote(constraint)}}
		if slices.Contains(byHashiCorp, name) {
			items = slices.Insert(items, 0, edit.Arg{Name: "source", Code: strconv.Quote("hashicorp/" + name)})
		} else {
			f.Note("Without a source, the engines look for hashicorp/" + name + ", as they did before. If someone else publishes it, add its source to the entry.")
		}
		return edit.Arg{Name: name, Code: edit.ObjectCode(in, levels, items...)}
	}
	list := func(in *syntax.Block) edit.Block {
		return edit.Block{Kind: "required_providers", Args: []edit.Arg{entry(in, 2)}}
	}
	switch settings, required := placeIn(p.Module); {
	case required != nil && required.File.IsJSON():
		f.Raise(rewrite.GradeManual, f.At, "current engines warn of version in a provider block, and required_providers is in JSON; move it there")
	case required != nil:
		f.Edit(edit.Alone(edit.AddArg(required, entry(required, 1))))
	case settings != nil:
		f.Edit(edit.Alone(edit.AddBlock(settings, list(settings))))
	default:
		first := providers[slices.IndexFunc(providers, func(b *syntax.Block) bool { return !b.File.IsJSON() })]
		f.Edit(edit.Alone(edit.After(first, edit.Block{Kind: "terraform", Blocks: []edit.Block{list(first)}})))
	}
}

// placeIn returns the module's required_providers block, or else a terraform block that can take one.
func placeIn(m *module.Module) (settings, required *syntax.Block) {
	for _, b := range m.Blocks("terraform") {
		file := m.File(b.File.Path)
		switch nested := b.Nested("required_providers"); {
		case file.Override:
		case nested != nil:
			return b, nested[0]
		case !b.File.IsJSON() && !file.IsGenerated() && (settings == nil || b.Arg("required_version") != nil):
			settings = b
		}
	}
	return settings, nil
}

// hasPlainEntries reports whether the module writes its entries as Terraform 0.12 did, with a version alone.
func hasPlainEntries(m *module.Module) bool {
	return slices.ContainsFunc(m.RequiredProviders("required_providers"), func(entry *syntax.Arg) bool {
		_, isString := entry.Value.StringLiteral()
		return isString
	})
}
