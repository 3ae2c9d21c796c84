// Package marker makes terraform_data resources that stand for a value, so that
// replace_triggered_by, which takes only resources, can watch it.
package marker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/understood"
)

// Type is the resource type of a marker.
const Type = "terraform_data"

// terraformData is the engines' support for the resource.
var terraformData = deployment.Feature{Terraform: "1.4", OpenTofu: deployment.AnyOpenTofu}

// Set holds the markers of one module, so that resources can share them.
type Set struct {
	pass    *rewrite.Pass
	byValue map[content][]*placed // filled when the first marker is needed
	names   map[string]int        // how many markers have asked for each name
	given   map[string]bool
}

// content is all that a marker's behaviour depends on.
type content struct{ value, repetition, enabled string }

type placed struct {
	address addr.Address
	add     edit.Edit // nil for a marker that exists
}

// In returns the markers of a module.
func In(p *rewrite.Pass) *Set {
	return &Set{pass: p, names: map[string]int{}, given: map[string]bool{}}
}

func repetitionOf(r *module.Decl) (args []edit.Arg, index string) {
	switch arg := r.Repetition(); {
	case arg == nil:
		return nil, ""
	case arg.Name == "count":
		return []edit.Arg{{Name: arg.Name, Code: edit.Code(arg.Value)}}, "[count.index]"
	default:
		return []edit.Arg{{Name: arg.Name, Code: edit.Code(arg.Value)}}, "[each.key]"
	}
}

func contentOf(r *module.Decl, value string) content {
	repetition, _ := repetitionOf(r)
	key := content{value: syntax.Canonical(value)}
	for _, arg := range repetition {
		key.repetition = arg.Name + syntax.Canonical(arg.Code)
	}
	if r.Enabled().Exists() {
		key.enabled = syntax.Canonical(edit.Code(r.Enabled()))
	}
	return key
}

// existing finds the markers that hold a value and do nothing else.
func (s *Set) existing() map[content][]*placed {
	found := map[content][]*placed{}
	for _, r := range s.pass.Module.Resources(Type, "triggers_replace") {
		value := r.Get("triggers_replace")
		repetition, _ := repetitionOf(r)
		if value.Exists() && len(r.All) == 1 && onlySwitches(r.Blocks) && len(r.Args) == 1+len(repetition) {
			key := contentOf(r, edit.Code(value))
			found[key] = append(found[key], &placed{address: r.Address})
		}
	}
	return found
}

// onlySwitches reports whether a marker's nested blocks set nothing but enabled.
func onlySwitches(blocks []*syntax.Block) bool {
	return len(blocks) == 0 || len(blocks) == 1 && blocks[0].Kind == "lifecycle" && len(blocks[0].Blocks) == 0 && len(blocks[0].Args) == 1 && blocks[0].Arg("enabled") != nil
}

// Hold adds to a finding a marker that is replaced when value changes, and
// returns the entry by which r watches it. An empty name is derived from the value.
func (s *Set) Hold(f *rewrite.Finding, r *module.Decl, value syntax.Expr, name string) (entry string) {
	code := s.Stored(f, r, value)
	if f.Grade == rewrite.GradeManual {
		return ""
	}
	Advise(s.pass, f, r, value)
	NoteTwoReasons(f, r, value)
	if s.byValue == nil {
		s.byValue = s.existing()
	}
	key := contentOf(r, code)
	marker := reusable(s.byValue[key], r, name)
	if marker == nil {
		marker = s.place(r, cmp.Or(name, nameAfter(r, value)+"_marker"), edit.Block{Args: []edit.Arg{{Name: "triggers_replace", Code: code}}})
		s.byValue[key] = append(s.byValue[key], marker)
	}
	return s.use(f, r, marker)
}

// reusable prefers a marker that r already watches to one that has the wanted name.
func reusable(markers []*placed, r *module.Decl, name string) (found *placed) {
	for _, marker := range markers {
		if slices.ContainsFunc(r.Watched(), func(entry syntax.Expr) bool {
			ref, _ := module.PathRef(entry)
			return ref.Address == marker.address
		}) {
			return marker
		}
		if found == nil && marker.address != r.Address && (name == "" || marker.address == addr.Resource(Type, name)) {
			found = marker
		}
	}
	return found
}

// Add adds to a finding a marker with the given body and r's count, for_each or enabled,
// and returns the instance of it that belongs to each instance of r.
func (s *Set) Add(f *rewrite.Finding, r *module.Decl, name string, body edit.Block) string {
	return s.use(f, r, s.place(r, name, body))
}

func (s *Set) place(r *module.Decl, base string, body edit.Block) *placed {
	name := base
	for s.given[name] || s.pass.Deployments.IsTaken(s.pass.Module, addr.Resource(Type, name)) {
		s.names[base]++
		name = fmt.Sprintf("%s_%d", base, s.names[base]+1)
	}
	s.given[name] = true
	repetition, _ := repetitionOf(r)
	body.Kind, body.Labels, body.Args = "resource", []string{Type, name}, append(repetition, body.Args...)
	if r.Enabled().Exists() {
		if body.Blocks == nil {
			body.Blocks = []edit.Block{{Kind: "lifecycle"}}
		}
		body.Blocks[0].Args = append([]edit.Arg{{Name: "enabled", Code: edit.Code(r.Enabled())}}, body.Blocks[0].Args...)
	}
	return &placed{addr.Resource(Type, name), edit.After(r.Block, body)}
}

func (s *Set) use(f *rewrite.Finding, r *module.Decl, marker *placed) string {
	if marker.add != nil && !slices.Contains(f.Creates, marker.address) {
		f.Edit(marker.add)
		f.Creates = append(f.Creates, marker.address)
		refactor.RaiseFloor(s.pass, f, terraformData)
		if wait := s.pass.Waits.ForDependenciesOf(r); wait.Who.Exists() {
			f.RaiseUntilPlanned(f.At, "while the marker is created, "+wait.Reader()+" is read again at apply, which can replace what uses it. Run with --verify to find out")
		}
		refactor.CheckNewResource(s.pass, f, "terraform_data")
	}
	understood.Lifecycle(f, r)
	_, index := repetitionOf(r)
	return marker.address.String() + index
}

// nameAfter names a marker after the first thing that its value refers to.
func nameAfter(r *module.Decl, value syntax.Expr) string {
	name := r.Address.Name
	for ref := range module.References(value) {
		words := []string{ref.Address.Name}
		switch address := ref.Address; {
		case address.IsBuiltIn("each"):
			words[0] = r.Address.Name
		case address.IsBuiltIn("count"), address.IsBuiltIn("path"):
			continue
		case address.Type != "" && !address.IsBuiltIn("terraform"):
			return ref.Address.Name
		}
		for _, step := range ref.Rest {
			if step.HasDotForm() {
				words = append(words, step.Name)
			}
		}
		return strings.Join(words, "_")
	}
	return name
}
