package tolocal

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// A data source is read in the apply, and all of its result is unknown until then, while a resource that it
// names has changes pending, or an input is unknown. A local is unknown only where its own values are.

// Part is a part of a data source's result that can be read by itself.
type Part struct {
	Path   flow.Path     // within the result
	Inputs []syntax.Expr // those that leave it unknown whenever they are, once it is a local
}

// awaited is something that puts off the read of the data source.
type awaited struct {
	name        string
	address     addr.Address // if depends_on can name it in this module
	holdsModule bool         // it also puts off the module's other data sources
	isMeant     bool         // the code shows that someone wanted the wait
}

// DependsOn returns the entries of depends_on.
func (l *Layer) DependsOn() []module.Ref {
	return slices.Collect(module.References(l.Get("depends_on")))
}

// KeepWaits hands on what the data source waited for to its users, where their depends_on can say
// the same, and grades the rest. kept are the inputs that the local still has.
func (l *Layer) KeepWaits(kept []syntax.Expr, parts ...Part) {
	if len(l.merged.All) < len(l.Decl.All) {
		return // an override follows
	}
	l.keepOrder(kept)
	for _, part := range parts {
		if lost := l.lostBy(part, parts); lost != nil {
			l.keepDeferral(part, lost)
		}
		l.checkKnownPaths(part)
	}
	if l.Pass.Timing.TemplateReadsFiles(l.Pass.Flow.Scope, l.Decl.Address) {
		// The template's functions run as soon as they have their own arguments, whatever else is unknown.
		if lost := l.lostBy(Part{}, parts); lost != nil {
			l.Raise(rewrite.GradeReview, l.At, l.tooSoon(analysis.Hasty{Haste: analysis.Reads, Who: "a file function in its template", File: l.Decl.File.Path}, lost[0]))
		}
	}
	l.checkDependents(kept)
	for _, user := range l.waiters {
		l.Edit(edit.Alone(addDependencies(user.Decl, user.entries)))
		l.Note("the fix adds " + strings.Join(user.entries, " and ") + " to the depends_on of " + user.Address.String() + ", which waited for that through the data source")
	}
}

// keepOrder is for the entries of depends_on that none of the inputs leads to.
func (l *Layer) keepOrder(kept []syntax.Expr) {
	lost := l.DependsOn()
	if lost == nil {
		return
	}
	for in, ref := range l.Pass.Flow.Needed(kept...) {
		if in == l.Pass.Flow.Scope && (ref.Address.Kind != addr.KindModule || len(ref.Attribute()) == 0) {
			lost = slices.DeleteFunc(lost, func(entry module.Ref) bool { return entry.Address == ref.Address })
		}
	}
	for _, entry := range lost {
		for _, user := range l.directUsers(flow.Path{}) {
			if !l.makeWait(user, entry.Address) {
				l.Raise(rewrite.GradeReview, entry.Range(), sinkAt(user).String()+" waited through it for "+entry.Address.String()+
					", which a local cannot do, and may now run before that. If it must wait, give it a depends_on")
			}
		}
	}
}

// lostBy returns what put off the data source, and leaves a part of the local known.
func (l *Layer) lostBy(part Part, all []Part) (lost []awaited) {
	for _, entry := range l.DependsOn() {
		if entry.Address.Kind != addr.KindData {
			lost = append(lost, awaited{name: entry.Address.String(), address: entry.Address, isMeant: true})
		}
	}
	if repetition := l.Decl.Repetition(); repetition != nil {
		for ref := range module.References(repetition.Value) {
			if ref.Address.IsResource() {
				lost = append(lost, awaited{name: ref.Address.String(), address: ref.Address})
			}
		}
	}
	// One unknown entry of a computed map says nothing of the entry that is read.
	carried := slices.DeleteFunc(slices.Clone(part.Inputs), func(input syntax.Expr) bool {
		return slices.ContainsFunc(mapArguments, func(name string) bool { return l.Get(name) == input })
	})
	for _, input := range l.inputs() {
		isCarried, isIdle := slices.Contains(carried, input), !slices.ContainsFunc(all, func(p Part) bool {
			return slices.Contains(p.Inputs, input) && (len(all) == 1 || l.directUsers(p.Path) != nil)
		})
		names := len(lost)
		for ref := range module.References(input) {
			if ref.Address.IsResource() {
				lost = append(lost, awaited{name: ref.Address.String(), address: ref.Address, isMeant: isIdle})
			}
		}
		if late := l.Pass.Timing.LateIn(input); !isCarried && names == len(lost) && (late.IsSeen || late.Name != "" && isIdle) {
			lost = append(lost, awaited{name: late.Name, isMeant: isIdle && late.IsSeen})
		}
	}
	for _, call := range l.Pass.Flow.WaitingCalls() {
		lost = append(lost, awaited{name: "the depends_on of " + call.Address.String(), holdsModule: true})
	}
	return slices.DeleteFunc(lost, func(a awaited) bool {
		return slices.ContainsFunc(carried, func(input syntax.Expr) bool { return l.showsEveryChange(input, a.address) })
	})
}

// inputs returns the expressions that the data source is given, with each entry of a map by itself.
func (l *Layer) inputs() (inputs []syntax.Expr) {
	for _, name := range l.schema.Arguments {
		if slices.Contains(mapArguments, name) {
			inputs = append(inputs, l.Map(name).Values()...)
		} else if l.Get(name).Exists() {
			inputs = append(inputs, l.Get(name))
		}
	}
	return inputs
}

// showsEveryChange reports whether an input is unknown whenever a resource has a change pending.
func (l *Layer) showsEveryChange(input syntax.Expr, resource addr.Address) bool {
	d := l.Pass.Module.Lookup(resource)
	if d == nil || !resource.IsResource() {
		return false
	}
	isReplaced := analysis.IsOnlyReplaced(resource) || resource.Type == "terraform_data" && !d.Get("input").Exists()
	for e := range l.Pass.Flow.Expand(input) {
		origin := l.Pass.Flow.OriginOf(e)
		if origin.Address == resource && origin.Attribute != "" && !e.IsGuarded() && l.Pass.UnknownInPlan(e).Exists() && !d.Get(origin.Attribute).Exists() &&
			(isReplaced || resource.Type == "terraform_data" && origin.Attribute == "output" && !d.Get("triggers_replace").Exists()) {
			return true
		}
	}
	return false
}

// keepDeferral looks at what counted on a part being unknown.
func (l *Layer) keepDeferral(part Part, lost []awaited) {
	for _, user := range l.directUsers(part.Path) {
		hasty := l.Pass.Timing.HastyUserOf(user)
		for _, a := range lost {
			isReader := hasty.Who == sinkAt(user).String() && analysis.ReadsOutside(sinkAt(user).block())
			switch {
			case hasty.Haste == 0, hasty.Haste == analysis.OutOfSight && !a.isMeant, isReader && a.holdsModule:
			case isReader && a.address.Exists() && l.makeWait(user, a.address):
			default:
				l.Raise(rewrite.GradeReview, l.At, l.tooSoon(hasty, a))
				return
			}
		}
	}
}

// howToWait names triggers_replace, since the output of a terraform_data stays known while nothing changes it.
const howToWait = "If it must wait, pass the value through the input and output of a terraform_data that has that in its triggers_replace"

func (l *Layer) tooSoon(hasty analysis.Hasty, a awaited) string {
	who := hasty.Who
	if l.Pass.Module.File(hasty.File) == nil {
		who += " (in " + l.Pass.Deployments.Show(hasty.File) + ")"
	}
	switch hasty.Haste {
	case analysis.Triggers:
		return who + " was replaced whenever the data source waited for " + a.name + ", and now only when the value changes. If it must run again, add that to its triggers"
	case analysis.Reads:
		return who + " waited through the data source for " + a.name + ", and now runs in the plan, before that has changed. " + howToWait
	}
	return "what uses " + who + " waited through the data source for " + a.name + ", and now gets the value in the plan. " + howToWait
}

// checkDependents grades a data source whose depends_on names this one. That put off nothing, but a local stands for all that it comes from.
func (l *Layer) checkDependents(kept []syntax.Expr) {
	for _, s := range l.sinks {
		if s.Name != "depends_on" || !analysis.ReadsOutside(s.block()) || !slices.ContainsFunc(l.Pass.Module.Uses(l.Decl.Address), func(ref module.Ref) bool { return ref.Arg == s.Arg }) {
			continue
		}
		for in, ref := range l.Pass.Flow.Needed(kept...) {
			if ref.Address.IsResource() || ref.Address.Kind == addr.KindModule || ref.Address.Kind == addr.KindVariable && in.HasUnseenCallers() {
				l.Raise(rewrite.GradeReview, s.Range, s.String()+" now waits for all that the local comes from, such as "+ref.Address.String()+
					", so it is read again at apply when that changes, which can replace what uses it. If it need not wait, take the entry out of its depends_on")
				break
			}
		}
	}
}

// checkKnownPaths grades a file function that validation can run once the path is a local, where a plan would not run it.
func (l *Layer) checkKnownPaths(part Part) {
	if slices.ContainsFunc(part.Inputs, func(input syntax.Expr) bool { return !l.Pass.Timing.MayBeKnownInValidation(input) }) {
		return
	}
	for _, user := range l.directUsers(part.Path) {
		if user.Arg.Block.Kind != "provisioner" && l.repeatedOwner(user.Arg) == nil {
			continue
		}
		for e := user.Expr; e.Exists(); e = e.Parent() {
			function, args := e.Outer().Parent().Call()
			if analysis.ReadsFile(function) && function != "fileexists" && function != "fileset" && args[0] == e.Outer() && !e.Outer().Parent().IsGuarded() && !usesOwnKey(e) {
				l.Raise(rewrite.GradeReview, e.Range(), "validation now knows the path that "+sinkAt(user).String()+" gives to "+function+
					"(), so every plan fails while that file is absent. If it can be, put the call in try()")
				break
			}
		}
	}
}
