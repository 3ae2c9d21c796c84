package setting

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Extract turns an argument or the nested blocks of a kind into a resource of its own. It announces what it creates.
type Extract struct {
	Path Path
	Type string
	Link []Link
	Copy []string // the arguments that the new resource gets too, where the old one sets them
	// Unwrap makes the content of a block the new resource's own. Each block then gives one resource.
	Unwrap bool
	After  []string // the types of the subject's other resources that the new one waits for
	Roster *Roster
}

// Link is an argument of the new resource that reads an attribute of the old one.
type Link struct{ Argument, Attribute string }

// Apply adds the edits.
func (x Extract) Apply(s Subject) {
	written := Written(s.Decl, x.Path)
	if written == nil || !x.isPossible(s, written) {
		return
	}
	s.Finding.Edit(edit.RemoveMembers(written)...)
	if isUnset(written[0].Value) {
		return
	}
	groups := [][]syntax.Member{written}
	if x.Unwrap {
		groups = slices.Collect(slices.Chunk(written, 1))
	}
	known := len(s.Finding.Creates)
	for _, members := range groups {
		address := refactor.FreeAddress(s.Pass, s.Address, x.Type)
		for n := 2; slices.Contains(s.Finding.Creates, address) || s.Pass.Deployments.IsTaken(s.Pass.Module, address); n++ {
			address.Name = fmt.Sprintf("%s_%d", s.Address.Name, n)
		}
		x.write(s, address, members)
		s.Finding.Creates = append(s.Finding.Creates, address)
	}
	made := s.Finding.Creates[known:]
	x.handOver(s, made[0], len(made) == 1 && s.presenceOf(written) == "")
	if x.Roster != nil {
		x.Roster.write(s, written, made)
	}
	refactor.CheckNewResource(s.Pass, s.Finding, x.Type)
	for _, read := range s.reads(x.Path) {
		grade := rewrite.GradeManual
		if s.schema().At(x.Path).IsKnown { // the provider still fills it in, but only at the next refresh
			grade = rewrite.GradeReview
		}
		s.raiseAt(read.Expr, grade, "this reads "+x.Path.String()+" from "+s.Address.String()+"; read it from the new "+x.Type)
	}
}

func (x Extract) isPossible(s Subject, written []syntax.Member) bool {
	name, first := x.Path.String(), written[0]
	ignored, watched := s.entries(x.Path)
	switch twin := x.linked(s, x.Type); {
	case !s.Address.IsResource():
		s.manual(first.NameRange, "only the setting of a managed resource can become a resource; narrow the rule's match")
	case slices.ContainsFunc(s.All[1:], func(b *syntax.Block) bool {
		return slices.ContainsFunc(append([]string{x.Path[0], "count", "for_each", "provider"}, x.Copy...), func(name string) bool { return syntax.Body{Block: b}.Named(name) != nil })
	}):
		s.manual(s.All[1].Header, "an override file sets "+name+" or the instances of this resource; merge it into the resource, and run again")
	case s.Enabled().Exists():
		s.manual(s.Enabled().Range(), "the resource may be switched off; write the "+x.Type+" by hand, with the same enabled")
	case ignored != nil || s.Ignores(x.Path[0]):
		s.manual(first.NameRange, "ignore_changes covers "+name+", and a new "+x.Type+" would write it; decide which value is right, and run again without that entry")
	case watched != nil:
		s.manual(watched[0].Range(), "replace_triggered_by names "+name+"; make it watch the new "+x.Type)
	case twin != nil && (first.Block == nil || !x.Unwrap || s.schema().At(x.Path).IsSingle):
		s.manual(twin.Header, twin.Address.String()+" sets this too; keep one of the two")
	case s.File.IsJSON() && slices.ContainsFunc(written, func(m syntax.Member) bool { return m.IsDynamic || x.Unwrap && len(m.Bodies()) != 1 }):
		s.manual(first.NameRange, "tfmend cannot make a resource of these "+name+" blocks in JSON; write the "+x.Type+" by hand")
	case len(x.Path) > 1 && (len(Written(s.Decl, x.Path.parent())) > 1 || isInDynamic(first)):
		s.manual(first.NameRange, name+" lies in a block that repeats; write the "+x.Type+" by hand")
	case x.Unwrap && slices.ContainsFunc(written, holdsMetaArgument):
		s.manual(first.NameRange, name+" has a setting whose name is a meta-argument of a resource; write the "+x.Type+" by hand")
	case x.Unwrap && !s.File.IsJSON() && first.Block == nil:
		s.manual(first.NameRange, name+" is not written as a block here; write the "+x.Type+" by hand")
	default:
		return true
	}
	return false
}

func holdsMetaArgument(m syntax.Member) bool {
	return slices.ContainsFunc(m.Bodies(), func(body syntax.Body) bool {
		return slices.ContainsFunc(body.Members(), func(inner syntax.Member) bool { return module.IsMetaArgument(inner.Name) })
	})
}

func isInDynamic(m syntax.Member) bool {
	for b := m.Enclosing(); b != nil; b = b.Parent {
		if b.Iterator() != "" {
			return true
		}
	}
	return false
}

// linked returns a resource of some type that is linked to the subject already, or nil.
func (x Extract) linked(s Subject, resourceType string) *module.Decl {
	for _, other := range s.Pass.Module.Resources(resourceType) {
		if slices.ContainsFunc(x.Link, func(link Link) bool {
			value := other.Get(link.Argument)
			return value.Exists() && s.Pass.Flow.OriginOf(value).Address == s.Address
		}) {
			return other
		}
	}
	return nil
}

// leading returns what a new resource starts with: its meta-arguments, its links and its copies.
func (x Extract) leading(s Subject, address addr.Address, members []syntax.Member) (settings []edit.Setting) {
	f, own := s.File, syntax.Body{Block: s.Block}
	if repetition, isRepeated := s.repetitionFor(members); isRepeated {
		settings = append(settings, repetition)
	}
	copied := func(names ...string) {
		for _, name := range names {
			for _, m := range own.Named(name) {
				settings = append(settings, edit.Setting{Name: name, Text: edit.Taken(m).Text, IsBlock: m.Block != nil, IsDynamic: m.IsDynamic})
			}
		}
	}
	if address.Provider() == s.Address.Provider() {
		copied("provider")
	}
	meta, instance := len(settings), s.instanceOf(s.Address)
	for _, link := range x.Link {
		settings = append(settings, edit.NewArgument(f, link.Argument, instance+"."+link.Attribute, false))
	}
	copied(x.Copy...)
	if meta > 0 && meta < len(settings) {
		settings[meta].Above = "\n"
	}
	return settings
}

// write adds one resource, which takes some members.
func (x Extract) write(s Subject, address addr.Address, members []syntax.Member) {
	f, settings := s.File, x.leading(s, address, members)
	var above, lines string
	if at := slices.IndexFunc(settings, func(setting edit.Setting) bool { return setting.IsBlock }); at >= 0 {
		for _, setting := range settings[at:] { // copied blocks go below the arguments
			lines += "\n" + setting.Lines()
		}
		settings = settings[:at]
	}
	for i, m := range members {
		content := s.contentOf(m, x.Unwrap || len(members) == 1 && s.schema().At(x.Path).IsSingle)
		if i == 0 && len(members) == 1 {
			above, content.Above = content.Above, ""
		}
		switch {
		case f.IsJSON() && x.Unwrap:
			for _, inner := range m.Bodies()[0].Members() {
				settings = append(settings, edit.Taken(inner))
			}
		case f.IsJSON(), !content.IsBlock:
			settings = append(settings, content)
		case x.Unwrap:
			above += commentLines([]string{content.Beside}, "")
			lines += "\n" + strings.TrimSpace(content.Text[1:len(content.Text)-1]) + "\n"
		default:
			lines += "\n" + content.Lines()
		}
	}
	if strings.TrimSpace(lines) == "" {
		lines = ""
	}
	for _, waits := range x.dependsOn(s) {
		if f.IsJSON() {
			settings = append(settings, waits)
		} else {
			lines += "\n" + waits.Lines()
		}
	}
	s.Finding.Edit(edit.ResourceAfter(s.lastCompanion(), []string{address.Type, address.Name}, above, settings, lines))
}

// contentOf copies a member. If there can be only one, a dynamic block becomes a plain one: the resource's own count then switches it.
func (s Subject) contentOf(m syntax.Member, isOnlyOne bool) edit.Setting {
	content, bodies := edit.Taken(m), m.Bodies()
	if !m.IsDynamic || !isOnlyOne {
		return content
	}
	forEach, uses := m.Block.Get("for_each"), iteratorUses(m.Block)
	_, element, isSwitch := switchOf(forEach)
	if len(bodies) != 1 || !forEach.Exists() || usesPart(uses, "") || usesPart(uses, "key") || !isSwitch && !s.schema().At(Path{m.Name}).IsSingle {
		s.manual(m.NameRange, "the dynamic block "+m.Name+" may repeat or uses its key, so it cannot become one resource; write one with for_each by hand")
		return content
	}
	code := "one([for item in " + edit.Code(forEach) + " : item])"
	if isSwitch {
		code = edit.Code(element)
	}
	var edits []edit.Edit
	for _, use := range uses {
		edits = append(edits, use.replaced(code))
	}
	content.IsDynamic, content.Text = false, edit.Copy(m.In.File(), bodies[0].Block.Body, edits...)
	content.Above += commentLines(m.In.File().CommentsIn(m.Block.Body), content.Text)
	return content
}

// lastCompanion returns the last of the resources right after the subject that have its name and read it, as earlier splits do, or else its own block.
func (s Subject) lastCompanion() *syntax.Block {
	last := s.Block
	for !s.File.IsJSON() {
		next := s.File.BlockAt(syntax.SkipBlank(s.File.Src, last.Range.End.Byte))
		if next == nil || next == last || next.Kind != "resource" || module.AddressOf(next).Name != s.Address.Name ||
			!slices.ContainsFunc(slices.Collect(module.BlockReferences(next)), func(ref module.Ref) bool { return ref.Address == s.Address }) {
			break
		}
		last = next
	}
	return last
}
