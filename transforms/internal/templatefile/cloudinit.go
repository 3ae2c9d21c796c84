package templatefile

import (
	"fmt"
	"slices"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/tolocal"
)

const (
	oldCloudInit    = "template_cloudinit_config"
	newCloudInit    = "cloudinit_config"
	cloudInitName   = "cloudinit"
	cloudInitSource = "hashicorp/cloudinit"
)

// CloudInit hands each template_cloudinit_config to the provider that took it over.
func CloudInit(p *rewrite.Pass) (found []rewrite.Finding) {
	for _, d := range p.Module.DataSources(oldCloudInit) {
		to := refactor.FreeAddress(p, d.Address, newCloudInit)
		f := rewrite.ReviewUntilPlanned(d.Header, "template_cloudinit_config needs the template provider")
		f.Title = "turns it into " + to.String() + ", which renders the same bytes"
		f.RaiseUntilPlanned(f.At, "run `init` to install "+cloudInitSource+" before the next plan")
		f.AddsProviders = []string{cloudInitName}
		if !d.Get("gzip").Is(false) {
			f.Note("with gzip on, the bytes also depend on the Go version that built the provider: " + cloudInitSource +
				" 2.4 gives the same, and a build with Go 1.27 or newer does not. Pin its version, so that an upgrade replaces nothing")
		}
		refactor.RenameSymbol(p, &f, d.Address, to)
		for _, b := range d.All {
			checkCloudInit(p, &f, b)
		}
		for _, ref := range p.Flow.Uses(d.Address) {
			if slices.ContainsFunc(p.Flow.Follow(ref, flow.ShapeOf(d)), seesDefaults) {
				f.Raise(rewrite.GradeReview, ref.Range(), "the code reads more of it than rendered and id, and cloudinit_config has a boundary and other defaults in its parts")
			}
		}
		declareCloudInit(p.Module, &f)
		tolocal.CheckProvider(p, &f, d)
		tolocal.CheckScripts(p, &f, d.Address)
		found = append(found, f)
	}
	return found
}

func seesDefaults(use flow.Use) bool { return use.Kind != flow.Read || use.Step.Name == "part" }

func checkCloudInit(p *rewrite.Pass, f *rewrite.Finding, b *syntax.Block) {
	if b.File.IsJSON() {
		f.Raise(rewrite.GradeManual, b.Header, "it is declared in JSON, which is usually generated; change its type to "+newCloudInit+" there and in every use, and run `init`")
		return
	}
	for arg := range b.AllArgs() {
		if arg.Name != "content_type" || arg.Value.IsNull() {
			continue
		}
		// The new provider rejects an empty type, which the old one took for plain text.
		switch texts := p.Constants.Of(arg.Value); {
		case slices.Equal(texts, []string{""}):
			f.Edit(edit.Set(arg.Value, `"text/plain"`))
		case texts == nil || slices.Contains(texts, ""):
			f.Edit(edit.Convert(arg.Value, "coalesce(", `, "text/plain")`))
		}
	}
}

// declareCloudInit adds the provider beside the template provider's entry, or else to the first list of providers.
func declareCloudInit(m *module.Module, f *rewrite.Finding) {
	var beside *syntax.Arg
	for _, entry := range m.RequiredProviders("required_providers") {
		if entry.Name == cloudInitName {
			if source, isSet := entry.Value.Field("source").StringLiteral(); isSet && !module.IsHashiCorpProvider(source, cloudInitName) {
				f.Raise(rewrite.GradeManual, entry.NameRange, fmt.Sprintf("the name cloudinit stands for %q here; declare %s under another name, and use its %s", source, cloudInitSource, newCloudInit))
			}
			return
		}
		if !m.File(entry.Block.File.Path).Override && (beside == nil || entry.Name == "template") {
			beside = entry
		}
	}
	if beside == nil {
		return
	}
	if _, isVersion := beside.Value.StringLiteral(); isVersion && !beside.Block.File.IsJSON() { // the form of Terraform 0.12
		f.Edit(edit.AddArg(beside.Block, edit.Arg{Name: cloudInitName, Code: `">= 1.0"`}))
		return
	}
	f.Edit(edit.AddObjectArg(beside.Block, cloudInitName, "source", cloudInitSource))
}
