package transforms

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/transforms/internal/ignored"
)

// Ignore is a request that some resources ignore changes of some attributes.
type Ignore struct {
	pattern    string // a type, an address, or a glob of either
	attributes []addr.Path
	owner      string
}

// NewIgnore checks what the user typed. The owner may be empty.
func NewIgnore(pattern string, attributes []string, owner string) (Ignore, error) {
	switch {
	case strings.HasPrefix(pattern, "module."):
		return Ignore{}, fmt.Errorf("%s is an address from a root. Give the resource's address within its module, and that module's directory with --in", pattern)
	case strings.HasPrefix(pattern, "data."):
		return Ignore{}, fmt.Errorf("%s is a data source, which has no ignore_changes. Give a managed resource", pattern)
	case strings.ContainsAny(pattern, `[\`):
		return Ignore{}, fmt.Errorf("a lifecycle rule holds for all instances, and a pattern knows only * and ?. Give %s without brackets or backslashes", pattern)
	case !utf8.ValidString(owner) || strings.ContainsFunc(owner, unicode.IsControl):
		return Ignore{}, errors.New("--owner becomes a comment, so it must be one line of text")
	}
	ignore := Ignore{pattern: pattern, owner: strings.TrimSpace(owner)}
	for _, text := range attributes {
		attribute, isPath := addr.ParsePath(text)
		switch {
		case !isPath:
			return Ignore{}, fmt.Errorf(`%q is not an attribute. Write one such as ami or 'tags["Team"]', in quotes that keep the shell from it; a directory goes after --in`, text)
		case module.IsMetaArgument(attribute[0].Name):
			return Ignore{}, fmt.Errorf("%s is a meta-argument, which ignore_changes does not take", attribute[0].Name)
		case attribute[0].Name == "all", attribute[0].Name == "for":
			return Ignore{}, fmt.Errorf("%s is a keyword, and not an attribute. Name the attributes that another system changes", attribute[0].Name)
		case !attribute.IsCoveredBy(ignore.attributes):
			ignore.attributes = append(slices.DeleteFunc(ignore.attributes, attribute.Covers), attribute)
		}
	}
	return ignore, nil
}

// Matches reports whether the pattern fits a resource.
func (g Ignore) Matches(resource addr.Address) bool {
	matches, _ := path.Match(g.pattern, g.nameOf(resource)) // NewIgnore lets no malformed pattern through
	return matches
}

// nameOf returns what the pattern is compared with.
func (g Ignore) nameOf(resource addr.Address) string {
	if strings.Contains(g.pattern, ".") {
		return resource.String()
	}
	return resource.Type
}

// Hint suggests the type or the address that the pattern may have meant, as suggest.Hint does.
func (g Ignore) Hint(resources []addr.Address) string {
	prefix, _, isPrefix := strings.Cut(g.pattern, "*")
	var names, starts []string
	for _, resource := range resources {
		name := g.nameOf(resource)
		names, starts = append(names, name), append(starts, name[:min(len(name), len(prefix))])
	}
	if start, isNear := suggest.Nearest(prefix, starts); isPrefix && isNear {
		return fmt.Sprintf(" Did you mean a type such as %q?", resources[slices.Index(starts, start)].Type)
	}
	return suggest.Hint(g.pattern, names)
}

// AttributesOf returns the attributes that a matching resource is to ignore. A glob
// takes only those that the resource sets, since its type may lack the others.
func (g Ignore) AttributesOf(r *module.Decl) []addr.Path {
	return slices.DeleteFunc(slices.Clone(g.attributes), func(attribute addr.Path) bool {
		return strings.ContainsAny(g.pattern, "*?") && (!r.Setting(attribute).Exists() || isKeyOfList(r, attribute))
	})
}

// isKeyOfList reports whether a path takes a key of what is written as a list, as the tags of some types are.
func isKeyOfList(r *module.Decl, attribute addr.Path) bool {
	setting := r.Setting(attribute)
	_, isList := setting.Value.List()
	function, _ := setting.Value.Call()
	isList = isList || slices.Contains([]string{"compact", "concat", "distinct", "flatten", "tolist", "toset"}, function)
	return isList && setting.Depth < len(attribute) && attribute[setting.Depth].Form != addr.Index
}

// Transform returns the transform that adds the entries. It has no needles, so that every module is seen.
func (g Ignore) Transform() rewrite.Transform {
	return rewrite.Transform{Name: "ignore", Run: func(p *rewrite.Pass) (found []rewrite.Finding) {
		for _, resource := range p.Module.Declared("resource") {
			if !g.Matches(resource) {
				continue
			}
			if r := p.Module.Lookup(resource); r != nil {
				found = append(found, g.findings(p, r)...)
			}
		}
		return found
	}}
}

func (g Ignore) findings(p *rewrite.Pass, r *module.Decl) []rewrite.Finding {
	f := rewrite.Review(r.Header, "")
	var added []addr.Path
	var spelled []string
	for _, attribute := range g.AttributesOf(r) {
		if ignored.Covers(p, r, attribute) {
			continue
		}
		working, isKnown := ignored.WorkingForm(p, r, attribute)
		name := attribute[0].Name
		switch schema := wholeSchemas[r.Address.Type]; {
		case schema != nil && !slices.Contains(schema, name) && !r.Setting(attribute).Exists():
			f.Raise(rewrite.GradeManual, f.At, r.Address.Type+" has no argument "+name+"; name one of "+strings.Join(schema, " and "))
		case isKeyOfList(r, attribute):
			f.Raise(rewrite.GradeManual, f.At, attribute.String()+" takes a key of a list, which has none; ignore the whole argument instead")
		case !isKnown:
			f.Raise(rewrite.GradeManual, f.At, "the source does not show whether "+name+" is a map or an object, and a key in the wrong form ignores nothing or everything; give the value a type, and run again")
		case !ignored.CanBeWritten(working):
			f.Raise(rewrite.GradeManual, f.At, attribute.String()+" would ignore the whole object, and the key is not a valid name to write after a dot; rename the key, or make the value a map with tomap()")
		case schema == nil && !r.Setting(attribute).Exists():
			f.Note("the block does not set " + attribute.String() + ", and the engine rejects the entry if the type lacks it; run validate")
		}
		added, spelled = append(added, working), append(spelled, working.String())
	}
	if added == nil {
		return nil
	}
	f.Message = "ignore_changes lacks " + strings.Join(spelled, " and ")
	f.Title = "adds that, so from now on no change of it is planned, also when you edit it here"
	ignored.Add(&f, r, g.owner, added...)
	return []rewrite.Finding{f}
}
