package tolocal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/deployment/constraint"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

var (
	sensitiveValues = deployment.Feature{Terraform: "0.14", OpenTofu: deployment.AnyOpenTofu}
	unmarking       = deployment.Feature{Terraform: "0.15", OpenTofu: deployment.AnyOpenTofu}
)

// unmarksPlainValues is a version in which nonsensitive takes a value that is not sensitive.
const unmarksPlainValues = "1.8"

// Unmark returns what goes around a value that is computed from some inputs, so
// that it is not sensitive, as the data source's result never was. It returns
// nothing unless something would mind, and grades what is left to chance.
func (c *Conversion) Unmark(inputs ...syntax.Expr) (before, after string) {
	return c.unmark(c.Pass.Sensitivity.SecretIn(inputs...), inputs)
}

// UnmarkInput returns the edit that takes the mark off a value which may or may not have one.
func (c *Conversion) UnmarkInput(value syntax.Expr) edit.Edit {
	before, after := c.unmarking(value)
	return edit.Convert(value, before, after)
}

// unmarkCount adds nothing for a count that only might be sensitive, which is too rare to be worth the code.
func (c *Conversion) unmarkCount(count syntax.Expr) (before, after string) {
	found := c.Pass.Sensitivity.SecretIn(count)
	if found.Level == analysis.MaybeSensitive {
		found.Level = analysis.UnseenCaller
	}
	return c.unmark(found, []syntax.Expr{count})
}

func (c *Conversion) unmark(found analysis.Secret, inputs []syntax.Expr) (before, after string) {
	if found.Level == analysis.NotSensitive || c.Pass.Deployments.Supports(c.Pass.Module.Dir, sensitiveValues).Obstacle != "" {
		return "", ""
	}
	c.explain(found)
	if !c.needsUnmarking(found) {
		return "", ""
	}
	return c.unmarking(inputs...)
}

func (c *Conversion) unmarking(inputs ...syntax.Expr) (before, after string) {
	refactor.RaiseFloor(c.Pass, c.Finding, unmarking)
	if slices.ContainsFunc(inputs, c.isAlwaysMarked) || c.requires(unmarksPlainValues) {
		return "nonsensitive(", ")"
	}
	return "nonsensitive(sensitive(", "))"
}

func (c *Conversion) needsUnmarking(found analysis.Secret) bool {
	rejecter, reaction := c.whoMinds()
	return found.Level >= analysis.MaybeSensitive && rejecter != "" || found.Level >= analysis.LikelySensitive && reaction != ""
}

// explain says nothing where the worst case is an update in place that changes no value.
func (c *Conversion) explain(found analysis.Secret) {
	rejecter, reaction := c.whoMinds()
	exposed := found.Name + " is sensitive, and the data source exposed it" + c.exposure()
	doubt := found.Name + " may be sensitive. If it is, the result now is too, and "
	switch {
	case found.Level >= analysis.LikelySensitive && c.needsUnmarking(found):
		c.Raise(rewrite.GradeReview, c.At, exposed+". It still shows, through nonsensitive(), because otherwise "+cmp.Or(reaction, rejecter+" would reject it"))
		c.Note(howToHide(rejecter))
	case found.Level >= analysis.LikelySensitive:
		c.Raise(rewrite.GradeReview, c.At, exposed+". The result is now sensitive too, so the next plan may update what uses it in place, with the same value")
		c.announceUpdates()
	case c.needsUnmarking(found):
		c.Note("if " + found.Name + " is sensitive, the data source exposed it in " + rejecter + ", which would reject it without nonsensitive()")
		c.Note(howToHide(rejecter))
	case rejecter != "":
		c.RaiseUntilPlanned(c.At, doubt+rejecter+" may reject it. Run with --verify to find out")
	case reaction != "":
		c.RaiseUntilPlanned(c.At, doubt+reaction+". Run with --verify to find out")
	}
}

func howToHide(rejecter string) string {
	if rejecter == "" {
		return "to hide the secret, remove nonsensitive() in a change of its own, and read the plan"
	}
	return "to hide the secret, remove nonsensitive(), and set sensitive = true on each output that has the value; a for_each cannot take it"
}

func (c *Conversion) announceUpdates() {
	for _, s := range c.sinks {
		if s.Scope == c.Pass.Flow.Scope && s.block().IsResource() && !s.IsStatic() && !slices.Contains(c.Updates, s.block()) {
			c.Updates = append(c.Updates, s.block())
		}
	}
}

// mayUnmark reports whether Unmark can return a call for any of the data source's inputs.
func (c *Conversion) mayUnmark() bool {
	return slices.ContainsFunc(c.Decl.Arguments(), func(arg *syntax.Arg) bool {
		return !arg.IsStatic() && c.needsUnmarking(c.Pass.Sensitivity.SecretIn(arg.Value))
	})
}

func (c *Conversion) requires(version string) bool {
	return slices.ContainsFunc(c.Pass.Module.RequiredVersions(), func(value syntax.Expr) bool {
		text, _ := value.StringLiteral()
		return constraint.Requires(text, version)
	})
}

// isAlwaysMarked holds for a value that is sensitive as a whole, in every instance.
func (c *Conversion) isAlwaysMarked(e syntax.Expr) bool {
	e = e.Inner()
	if _, isTemplate := e.Node.(*hclsyntax.TemplateExpr); isTemplate {
		return slices.ContainsFunc(e.Children(), c.isAlwaysMarked)
	}
	name, _ := e.Call()
	ref, isRef := module.PathRef(e)
	isDirect := isRef && ref.Address.Kind != addr.KindLocal && ref.Address.Kind != addr.KindBuiltIn
	return name == "sensitive" || isDirect && c.Pass.Sensitivity.Of(e) == analysis.Sensitive
}

// exposure names the first few places that show the result.
func (c *Conversion) exposure() string {
	const shown = 3
	var names []string
	for _, s := range c.sinks {
		if !s.IsStatic() && !s.isSensitiveOutput() && !slices.Contains(names, s.String()) {
			names = append(names, s.String())
		}
	}
	if len(names) > shown {
		names = append(names[:shown], "others")
	}
	if names == nil {
		return ""
	}
	return " in " + strings.Join(names, ", ")
}

func (s sink) isSensitiveOutput() bool {
	owner := s.Scope.Module.Lookup(s.block())
	return s.block().Kind == addr.KindOutput && owner != nil && owner.Get("sensitive").Is(true)
}

// whoMinds returns what would reject a sensitive result, and else what may come of one.
func (c *Conversion) whoMinds() (rejecter, reaction string) {
	for _, s := range c.markedSinks {
		switch kind := s.block().Kind; {
		case s.IsStatic(), s.isSensitiveOutput(), s.Name == "for_each" && !s.Path.MayBeKey():
		case kind == addr.KindOutput && s.Name == "value", s.Name == "for_each", s.Block.Kind == "import":
			return s.String(), ""
		case kind == addr.KindModule:
			reaction = s.String() + ", whose code tfmend cannot see, may reject it"
		case kind == addr.KindResource && reaction == "":
			reaction = s.reactionToUpdate(c.Pass.Waits)
		}
	}
	return "", reaction
}

// reactionToUpdate says what follows from the update in place that marks an argument sensitive.
func (s sink) reactionToUpdate(waits *analysis.Waits) string {
	update := "the update that marks it in " + s.String()
	for _, use := range s.Scope.Module.Uses(s.block()) {
		if use.Arg.Name == "replace_triggered_by" {
			return update + " can replace " + module.AddressOf(use.Arg.Block.Top()).String()
		}
	}
	owner := s.Scope.Module.Lookup(s.block())
	if owner == nil {
		return ""
	}
	if owner.Address.Type == "null_resource" && owner.Lifecycle("ignore_changes") != nil {
		return s.String() + ", which ignores changes, may not be able to move to terraform_data"
	}
	if wait := waits.In(s.Scope, owner); wait.Who.Exists() {
		return update + " puts off reading " + wait.Reader() + ", which can replace what uses that"
	}
	return ""
}
