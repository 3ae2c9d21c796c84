package tolocal

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// waiter is a user of the data source, with the entries that its depends_on gains.
type waiter struct {
	*module.Decl
	entries []string
}

// directUsers returns where a part of the result first reaches a block of the module, or a call that is given a path.
func (c *Conversion) directUsers(part flow.Path) (users []flow.Value) {
	start := c.Pass.Flow.Readers(c.Decl.Address, flow.Path{})
	if !part.IsEmpty() {
		start = c.Pass.Flow.AttributeReaders(c.Decl, part)
	}
	for v := range flow.Walk(start, func(v flow.Value) []flow.Value {
		if on := v.Onward(); v.Arg.Block.Kind == "locals" {
			return slices.Concat(on.Next, on.Decided)
		}
		return nil
	}) {
		if function, _ := v.Outer().Parent().Call(); v.Arg.Block.Kind != "locals" || analysis.ReadsFile(function) {
			users = append(users, v)
		}
	}
	return users
}

// makeWait has the block of a user wait for something, and reports whether it can.
// In a module call, depends_on would also put off every data source inside.
func (c *Conversion) makeWait(user flow.Value, address addr.Address) bool {
	d := c.Pass.Module.Owner(user.Arg.Block.Top())
	if d == nil || d.Address.Kind == addr.KindModule {
		return user.Arg.Block.Top().Kind == "check" || user.Arg.Block.Kind == "locals" // the blocks behind a local are users too
	}
	entries, isList := d.Block.Get("depends_on").List()
	if !isList && d.Get("depends_on").Exists() {
		return false
	}
	if slices.ContainsFunc(entries, func(entry syntax.Expr) bool {
		ref, _ := module.PathRef(entry)
		return ref.Address == address && len(ref.Rest) == 0
	}) {
		return true
	}
	at := slices.IndexFunc(c.waiters, func(w waiter) bool { return w.Decl == d })
	if at < 0 {
		at, c.waiters = len(c.waiters), append(c.waiters, waiter{Decl: d})
	}
	if !slices.Contains(c.waiters[at].entries, address.String()) {
		c.waiters[at].entries = append(c.waiters[at].entries, address.String())
	}
	return true
}

func addDependencies(d *module.Decl, entries []string) edit.Edit {
	if list := d.Block.Get("depends_on"); list.Exists() {
		return edit.Append(list, entries...)
	}
	return edit.AddSetOff(d.Block, edit.Arg{Name: "depends_on", Addresses: entries})
}
