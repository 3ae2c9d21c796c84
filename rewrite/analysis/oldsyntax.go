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
	FlatmapEntry                           // ignore_changes = ["tags.%"]
	RemovedProvisioner                     // chef and its like
)

// Rejected is a piece of such code.
type Rejected struct {
	Kind  RejectedKind
	Dir   string // of its module
	Block *syntax.Block
	Expr  syntax.Expr // none for a provisioner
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
	case FlatmapEntry:
		return r.Expr.Text() + " in ignore_changes"
	}
	return "the " + r.Block.Labels[0] + " provisioner"
}

var removedProvisioners = []string{"chef", "habitat", "puppet", "salt-masterless"}

// OldSyntax finds the code that no current engine loads.
type OldSyntax struct {
	set *Set
	own memo.Value[[]Rejected]
}

// Rejected returns all such code in the module.
func (o *OldSyntax) Rejected() []Rejected {
	return o.own.Get(func() []Rejected { return RejectedIn(o.set.Module) })
}

// RejectedAround returns such code in the other local modules that are loaded together with this one.
func (o *OldSyntax) RejectedAround() (found []Rejected) {
	isRejected := func(m *module.Module) bool { return RejectedIn(m) != nil }
	for _, member := range o.set.Deployments.SearchMembers(&o.set.shared.rejected, o.set.Module.Dir, isRejected) {
		for _, rejected := range RejectedIn(member.Module) {
			if o.set.Module.File(rejected.Block.File.Path) == nil {
				found = append(found, rejected)
			}
		}
	}
	return found
}

// RejectedIn returns the code of a module that no current engine loads.
func RejectedIn(m *module.Module) (found []Rejected) {
	for _, b := range m.BlocksMatching("variable", syntax.Needle{Word: "type", Form: syntax.Quoted}) {
		if value := b.Get("type"); value.Exists() && !b.File.IsJSON() && strings.HasPrefix(value.Text(), `"`) {
			found = append(found, Rejected{QuotedType, m.Dir, b, value})
		}
	}
	for _, b := range m.BlocksCalling("list", "map") {
		for arg := range b.AllArgs() {
			for e := range arg.Value.All() {
				if name, _ := e.Call(); (name == "list" || name == "map") && e == e.Inner() && !arg.IsStatic() {
					found = append(found, Rejected{CollectionCall, m.Dir, b, e})
				}
			}
		}
	}
	for _, r := range m.Owners(slices.Concat(m.Blocks("resource", `.%`, "ignore_changes"), m.Blocks("resource", `.#`, "ignore_changes"))) {
		for _, entry := range r.Entries("ignore_changes") {
			if text, _ := entry.StringLiteral(); strings.HasSuffix(text, ".%") || strings.HasSuffix(text, ".#") {
				found = append(found, Rejected{FlatmapEntry, m.Dir, entry.Arg.Block.Top(), entry})
			}
		}
	}
	for _, name := range removedProvisioners {
		for _, b := range m.Blocks("resource", "provisioner", name) {
			for _, provisioner := range b.Nested("provisioner") {
				if slices.Equal(provisioner.Labels, []string{name}) {
					found = append(found, Rejected{Kind: RemovedProvisioner, Dir: m.Dir, Block: provisioner})
				}
			}
		}
	}
	return found
}
