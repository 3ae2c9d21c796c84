package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite/internal/memo"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// RejectedKind is a sort of code that old engines loaded and current ones reject.
type RejectedKind int

// The kinds.
const (
	QuotedType         RejectedKind = iota // type = "map"
	CollectionCall                         // list(…) or map(…)
	OldTemplate                            // the same in the file of a templatefile(…)
	FlatmapEntry                           // ignore_changes = ["tags.%"]
	RemovedProvisioner                     // chef and its like
	SecretOutput                           // a root's output that shows a provider's secret
	DottedKey                              // ignore_changes = ["tags.example.org/role"]
	MapAsBlock                             // tags { … }
	BlockAsMap                             // versioning = { … }
	ReservedName                           // variable "provider"
	DestroyReference                       // a variable in a destroy provisioner
	OldWorkspace                           // terraform.env
	Duplicate                              // two files declare one thing, as examples that each stand alone do
)

// RejectedFrom returns a version of Terraform from which on the code does not load. It is never
// below 0.13, so that no fix for Terraform 0.12 has to wait for another.
func (k RejectedKind) RejectedFrom() string {
	if k <= SecretOutput {
		return "0.15"
	}
	return "0.13"
}

// Rejected is a piece of such code.
type Rejected struct {
	Kind  RejectedKind
	Dir   string // of its module
	Block *syntax.Block
	Expr  syntax.Expr // none if it is the block itself
}

// Range returns the code's place.
func (r Rejected) Range() hcl.Range {
	if r.Expr.Exists() {
		return r.Expr.Range()
	}
	return r.Block.Header
}

func (r Rejected) String() string {
	switch name, _ := r.Expr.Call(); r.Kind {
	case QuotedType:
		return "type = " + r.Expr.Text()
	case CollectionCall:
		return name + "()"
	case OldTemplate:
		return "a template that calls list() or map()"
	case FlatmapEntry, DottedKey:
		return r.Expr.Text() + " in ignore_changes"
	case SecretOutput:
		return "a secret in " + module.AddressOf(r.Block).String() + ", which is not marked sensitive"
	case MapAsBlock:
		return "the map " + r.Block.Kind + " written as a block"
	case BlockAsMap:
		return "the block " + r.Expr.Arg.Name + " written as a map"
	case ReservedName:
		return "the reserved variable name " + r.Block.Labels[0]
	case DestroyReference:
		return r.Expr.Text() + " in a destroy provisioner"
	case OldWorkspace:
		return r.Expr.Text()
	case Duplicate:
		return "a second " + r.Block.Kind + " block named " + strings.Join(r.Block.Labels, ".")
	}
	return "the " + r.Block.Labels[0] + " provisioner"
}

// OldSyntax finds the code that no current engine loads.
type OldSyntax struct {
	set         *Set
	own, around memo.Value[[]Rejected]
}

// Rejected returns all such code in the module.
func (o *OldSyntax) Rejected() []Rejected {
	return o.own.Get(o.rejected)
}

// RejectedIn is Rejected for another module.
func (o *OldSyntax) RejectedIn(m *module.Module) []Rejected {
	shared := o.set.shared
	return shared.rejectedIn.Get(m, func() []Rejected { return shared.Analyse(m.Unparsed()).OldSyntax.Rejected() })
}

// RejectedAround returns such code in the other local modules that are loaded together with this one.
func (o *OldSyntax) RejectedAround() []Rejected { return o.around.Get(o.rejectedAround) }

func (o *OldSyntax) rejectedAround() (found []Rejected) {
	// A module that rules out the old engines itself loses nothing by another's floor.
	isRejected := func(m *module.Module) bool { return !m.Requires(QuotedType.RejectedFrom()) && o.RejectedIn(m) != nil }
	for _, member := range o.set.Deployments.SearchMembers(&o.set.shared.rejected, o.set.Module.Dir, isRejected) {
		for _, rejected := range o.RejectedIn(member.Module) {
			if o.set.Module.File(rejected.Block.File.Path) == nil {
				found = append(found, rejected)
			}
		}
	}
	return found
}

// Doubtful returns the outputs of the module's roots that current engines reject only with some inputs.
func (o *OldSyntax) Doubtful() (found []Rejected) {
	index := o.set.Deployments
	doubtfulIn := func(m *module.Module) (doubtful []Rejected) {
		if !m.Requires(SecretOutput.RejectedFrom()) {
			_, doubtful = o.secretOutputs(o.set.Flow.In(m))
		}
		return doubtful
	}
	for _, dir := range index.SearchCallers(&o.set.shared.doubtful, o.set.Module.Dir, func(dir string) bool { return doubtfulIn(index.Module(dir)) != nil }) {
		found = append(found, doubtfulIn(index.Module(dir))...)
	}
	return found
}

// rejected spares the searches that must scan every block, where a module asks for an engine that never loaded such code.
func (o *OldSyntax) rejected() []Rejected {
	in, m := o.set.Flow.Scope, o.set.Module
	found := slices.Concat(quotedTypes(m), collectionCalls(m), oldEntries(m), oldProvisioners(m), oldNames(m), duplicates(m))
	if !m.Requires("0.12") {
		found = append(found, mistakenForms(m)...)
	}
	if !m.Requires(SecretOutput.RejectedFrom()) {
		secrets, _ := o.secretOutputs(in)
		found = slices.Concat(found, secrets, o.oldTemplates(in))
	}
	for i := range found {
		found[i].Dir = m.Dir
	}
	return found
}
