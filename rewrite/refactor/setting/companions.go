package setting

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// dependsOn returns the argument that makes a new resource wait for those of the After types that are linked to the subject too.
func (x Extract) dependsOn(s Subject) (settings []edit.Setting) {
	var addresses []string
	for _, earlier := range x.After {
		if d := x.linked(s, earlier); d != nil {
			addresses = append(addresses, d.Address.String())
		}
	}
	if addresses == nil {
		return nil
	}
	return []edit.Setting{edit.NewArgument(s.File, "depends_on", "["+strings.Join(addresses, ", ")+"]", true)}
}

// handOver points the reads of what the provider deprecates on the subject, and computes on the new type, at the new resource.
func (x Extract) handOver(s Subject, to addr.Address, isAlwaysThere bool) {
	made := schema.Of(to)
	if made == nil {
		return
	}
	for _, name := range made.ReadOnly {
		if old := s.schema().Attribute(name); !old.IsReadOnly || !old.IsDeprecated {
			continue
		}
		for _, read := range s.reads(Path{name}) {
			ref, isDirect := s.referenceAtStartOf(read.Expr)
			if !isDirect || !isAlwaysThere {
				s.raiseAt(read.Expr, rewrite.GradeManual, "this reads "+name+" from "+s.Address.String()+", which would be empty after a first apply; write the "+x.Type+" by hand, and read it there")
				continue
			}
			s.Finding.Edit(edit.Replace(hcl.RangeBetween(ref.Subject[0].Range, ref.Subject[len(ref.Subject)-1].Range), to.String()))
			s.Finding.Raise(rewrite.GradeReview, s.Finding.At, name+" is now read from "+to.String()+", so it is unknown in the next plan")
		}
	}
}

func (s Subject) referenceAtStartOf(e syntax.Expr) (_ module.Ref, ok bool) {
	for e.IsInSplat() && e.Parent().Exists() {
		e = e.Parent()
	}
	for ref := range module.References(e) {
		if ref.Address == s.Address && ref.Range().Start == e.Range().Start && s.isOwn(e) {
			return ref, true
		}
	}
	return module.Ref{}, false
}

// Roster is one more resource, which lists an attribute of each that an extraction makes.
type Roster struct {
	Type string
	Link []Link
	List []Link // each argument gets that attribute of them all
}

func (r Roster) write(s Subject, written []syntax.Member, made []addr.Address) {
	if slices.ContainsFunc(written, func(m syntax.Member) bool { return s.presenceOf([]syntax.Member{m}) != "" }) {
		s.manual(written[0].NameRange, written[0].Name+" is not always set, so tfmend cannot list the new resources in an "+r.Type+"; write them by hand")
		return
	}
	own := Extract{Type: r.Type, Link: r.Link}
	if twin := own.linked(s, r.Type); twin != nil {
		s.manual(twin.Header, twin.Address.String()+" sets this too; keep one of the two")
	}
	address := refactor.FreeAddress(s.Pass, s.Address, r.Type)
	settings := own.leading(s, address, written)
	for _, list := range r.List {
		var reads []string
		for _, each := range made {
			reads = append(reads, s.instanceOf(each)+"."+list.Attribute)
		}
		settings = append(settings, edit.NewArgument(s.File, list.Argument, "["+strings.Join(reads, ", ")+"]", false))
	}
	s.Finding.Edit(edit.ResourceAfter(s.lastCompanion(), []string{address.Type, address.Name}, "", settings, ""))
	s.Finding.Creates = append(s.Finding.Creates, address)
}

// instanceOf names the instance of a resource that has the same key as the subject's.
func (s Subject) instanceOf(address addr.Address) string {
	if repetition := s.Repetition(); repetition != nil {
		return address.String() + map[string]string{"count": "[count.index]", "for_each": "[each.key]"}[repetition.Name]
	}
	return address.String()
}
