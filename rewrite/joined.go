package rewrite

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// checkJoined grades a fix by the code that Terragrunt joins to the module. It looks at what
// the edits do to the module's names, so it holds for every transform.
func (r *run) checkJoined(f *Finding) {
	if f.Grade == GradeManual || len(f.Edits) == 0 {
		return
	}
	var fixed *module.Module
	for _, joined := range r.Analyses.Deployments.Joined(r.current.Dir) {
		declared, used := joined.Names()
		if len(declared)+len(used) == 0 && joined.Unread == "" && providerList(joined.Module) == nil {
			continue
		}
		if fixed == nil {
			batch := edit.NewBatch(func(path string) *syntax.File { return r.current.File(path).File })
			own, _ := r.split(*f, f.Edits)
			batch.Add(ItemID{}, own)
			fixed = r.current.With(batch.Apply(map[string]edit.History{}))
		}
		r.checkNames(f, joined, fixed, declared, used)
		r.checkProviders(f, joined, fixed)
		r.checkRedeclared(f, joined, declared)
		if joined.Unread != "" && (!slices.Equal(r.current.Addresses(), fixed.Addresses()) || providerList(r.current) == nil && providerList(fixed) != nil) {
			f.RaiseUntilPlanned(f.At, "Terragrunt makes one module of these files and "+joined.Unread+", which may use the same names. Run with --verify to find out")
		}
	}
}

func (r *run) checkNames(f *Finding, joined *deployment.Joined, fixed *module.Module, declared, used map[addr.Address]*syntax.Block) {
	named := maps.Clone(used)
	maps.Copy(named, declared)
	for _, address := range slices.SortedFunc(maps.Keys(named), func(a, b addr.Address) int { return strings.Compare(a.String(), b.String()) }) {
		code := "Terragrunt adds the code at " + joined.Place(named[address]) + " to this module, and "
		switch was, is := r.current.Declares(address), fixed.Declares(address); {
		case was && !is:
			f.Raise(GradeManual, f.At, code+"it names "+address.String()+", which the fix would take away; change both by hand")
		case is && !was && declared[address] != nil:
			f.Raise(GradeManual, f.At, code+"it has "+address.String()+" already, which the fix would declare again; rename one of the two, and run again")
		}
	}
}

// checkRedeclared grades a fix that rests on a declaration which the joined code overrides or replaces, such as a variable's type.
func (r *run) checkRedeclared(f *Finding, joined *deployment.Joined, declared map[addr.Address]*syntax.Block) {
	subject := r.current.Lookup(r.addressAt(f.At))
	if subject == nil {
		return
	}
	scope := r.Analyses.Analyse(r.current.Views()[0]).Flow.Scope
	for _, address := range slices.SortedFunc(maps.Keys(declared), func(a, b addr.Address) int { return strings.Compare(a.String(), b.String()) }) {
		theirs, own := declared[address], r.current.Lookup(address)
		if !r.current.Declares(address) || own != nil && own.File.Text(own.Range) == theirs.File.Text(theirs.Range) {
			continue
		}
		if slices.ContainsFunc(subject.Arguments(), func(arg *syntax.Arg) bool { return scope.Chain(arg.Value, address) != nil }) {
			f.RaiseUntilPlanned(f.At, "Terragrunt adds another declaration of "+address.String()+" at "+joined.Place(theirs)+
				", and the fix rests on the module's own. Run with --verify to find out")
			return
		}
	}
}

// checkProviders allows for a module's one required_providers block, whose entries an override file replaces.
func (r *run) checkProviders(f *Finding, joined *deployment.Joined, fixed *module.Module) {
	const nextStep = "; make the change there"
	if theirs := providerList(joined.Module); theirs != nil && !joined.File(theirs.File.Path).Override && providerList(r.current) == nil && providerList(fixed) != nil {
		f.Raise(GradeManual, f.At, "Terragrunt adds the required_providers block at "+joined.Place(theirs)+" to this module, which may have only one"+nextStep)
	}
	for _, theirs := range joined.RequiredProviders("required_providers") {
		if now := entryText(fixed, theirs.Name); now != "" && now != entryText(r.current, theirs.Name) {
			f.Raise(GradeManual, f.At, "Terragrunt adds the entry for "+theirs.Name+" at "+joined.Place(theirs.Block)+" to this module, which takes the place of the module's own"+nextStep)
		}
	}
}

// providerList returns a module's first required_providers block, or nil.
func providerList(m *module.Module) *syntax.Block {
	for _, b := range m.Blocks("terraform", "required_providers") {
		if nested := b.Nested("required_providers"); nested != nil {
			return nested[0]
		}
	}
	return nil
}

func entryText(m *module.Module, name string) string {
	if entries, _ := m.DeclarationsNamed(name); len(entries) > 0 {
		return entries[0].Value.Text()
	}
	return ""
}
