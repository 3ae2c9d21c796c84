// Package autoscaler finds the counts that an autoscaler in the same module changes.
package autoscaler

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/instances"
)

// Count is a number that a resource's block sets, and autoscalers too.
type Count struct {
	Resource *module.Decl
	Path     addr.Path // as ignore_changes names it
	Value    syntax.Expr
	Owners   []Owner
}

// Owner is an autoscaler.
type Owner struct {
	Name  string
	Doubt string // why ignoring the count may be wrong, as a clause with the next step
	Note  string
}

const (
	conditional = "which is conditional; ignoring the count would also freeze it where nothing scales it, so set it to null while autoscaling is on, or run `tfmend ignore`"
	fixed       = "whose minimum equals its maximum; keep the three numbers equal, or widen the range and run again"
	inSet       = "and ignore_changes cannot name one index; ignore all of global_secondary_index with `tfmend ignore`, after which no edit of an index applies"
)

// Needles returns words of which a module with an autoscaler holds one.
func Needles() []string {
	needles := []string{"auto_scaling", "max_node_count", discoveryTag}
	for _, kind := range kinds {
		needles = append(needles, strings.Fields(kind.types)[0])
	}
	return needles
}

// finder gathers the counts of one module.
type finder struct {
	*rewrite.Pass
	counts []Count
	index  map[countID]int
	byName map[string]map[string][]*module.Decl // by type, then by the spelling of the name
	tables map[string][]row                     // by path
}

type countID struct {
	resource addr.Address
	path     string
}

// Counts returns the counts of a module that have an autoscaler.
func Counts(p *rewrite.Pass) []Count {
	f := &finder{Pass: p, index: map[countID]int{}, byName: map[string]map[string][]*module.Decl{}, tables: map[string][]row{}}
	for _, kind := range kinds {
		for _, scalerType := range strings.Fields(kind.types) {
			for _, scaler := range p.Module.Resources(scalerType) {
				f.addScaler(kind, scaler)
			}
		}
	}
	f.addNodePools()
	f.addTaggedGroups()
	return f.counts
}

func (f *finder) add(r *module.Decl, path addr.Path, value syntax.Expr, owner Owner) {
	if !value.Exists() {
		return
	}
	id := countID{r.Address, path.String()}
	if _, known := f.index[id]; !known {
		f.index[id] = len(f.counts)
		f.counts = append(f.counts, Count{Resource: r, Path: path, Value: value})
	}
	count := &f.counts[f.index[id]]
	count.Owners = append(count.Owners, owner)
}

func (f *finder) addScaler(kind kind, scaler *module.Decl) {
	runs := f.runs(scaler)
	if runs == instances.None || slices.ContainsFunc(kind.idle, func(s setting) bool { return f.has(scaler, s) }) {
		return
	}
	for _, target := range kind.targets {
		if target.when != "" && !f.selects(scaler, at(scaler, kind.selector), target.when) {
			continue
		}
		for _, link := range f.links(kind, scaler, target) {
			owner := Owner{Name: scaler.Address.String()}
			setsBounds := kind.isSchedule && f.setsBounds(scaler)
			switch {
			case link.isConditional, runs != instances.Some, !f.coversAll(scaler, link.resource):
				owner.Doubt = conditional
			case setsBounds:
				owner.Note = "the schedule also sets min_size or max_size, which an apply still sets back, and the count with them if it falls outside; `tfmend ignore` can add those"
			case f.isFixed(kind.bounds(scaler, link.resource)):
				owner.Doubt = fixed
			case target.inSet != "":
				owner.Doubt = inSet
			}
			f.add(link.resource, addr.MustParsePath(target.count), f.valueOf(link.resource, target), owner)
		}
	}
}

// valueOf returns what a resource sets the count to. In a set of blocks, that is the first which sets it.
func (f *finder) valueOf(r *module.Decl, target target) syntax.Expr {
	if target.inSet == "" {
		return at(r, target.count)
	}
	for _, block := range module.Bodies(r.Block, target.count) {
		if value := block.Get(target.inSet); value.Exists() {
			return value
		}
	}
	return at(r, target.count+"[0]."+target.inSet)
}

func at(r *module.Decl, path string) syntax.Expr {
	if path == "" {
		return syntax.Expr{}
	}
	return r.ValueAt(addr.MustParsePath(path))
}

// selects reports whether a selector starts with a word in some instance of an autoscaler.
func (f *finder) selects(scaler *module.Decl, selector syntax.Expr, word string) bool {
	spelled := spell(f.Flow, selector)
	if !strings.Contains(spelled, "${") {
		return strings.HasPrefix(spelled, word)
	}
	start, _, _ := strings.Cut(spelled, "${")
	return slices.ContainsFunc(f.stringsIn(selector, scaler.Get("for_each")), func(text string) bool {
		return strings.HasPrefix(start+text, word)
	})
}

// stringsIn returns the strings that some values are made from: literals, keys and the defaults of variables.
func (f *finder) stringsIn(values ...syntax.Expr) (texts []string) {
	for _, value := range values {
		for e := range f.Flow.ExpandWithInputs(value) {
			if text, isLiteral := e.StringLiteral(); isLiteral {
				texts = append(texts, text)
			}
			items, _ := e.Object()
			for _, item := range items {
				texts = append(texts, item.Name)
			}
		}
	}
	return texts
}
