package analysis

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// This file has a search for each kind of rejected code.

func quotedTypes(m *module.Module) (found []Rejected) {
	for _, b := range m.BlocksMatching("variable", syntax.Needle{Word: "type", Form: syntax.Quoted}) {
		if value := b.Get("type"); value.Exists() && !b.File.IsJSON() && strings.HasPrefix(value.Text(), `"`) {
			found = append(found, Rejected{Kind: QuotedType, Block: b, Expr: value})
		}
	}
	return found
}

func collectionCalls(m *module.Module) (found []Rejected) {
	for _, b := range m.BlocksCalling("list", "map") {
		for arg := range b.AllArgs() {
			for e := range arg.Value.All() {
				if name, _ := e.Call(); (name == "list" || name == "map") && e == e.Inner() && !arg.IsStatic() {
					found = append(found, Rejected{Kind: CollectionCall, Block: b, Expr: e})
				}
			}
		}
	}
	return found
}

func oldEntries(m *module.Module) (found []Rejected) {
	blocks := m.BlocksMatching("resource", syntax.Needle{Word: "ignore_changes", Form: syntax.Quoted})
	for _, r := range m.Owners(slices.Concat(blocks, m.Blocks("resource", `.%`, "ignore_changes"), m.Blocks("resource", `.#`, "ignore_changes"))) {
		for _, entry := range r.Entries("ignore_changes") {
			text, isNoPath := entry.StringLiteral()
			if strings.HasSuffix(text, ".%") || strings.HasSuffix(text, ".#") {
				found = append(found, Rejected{Kind: FlatmapEntry, Block: entry.Arg.Block.Top(), Expr: entry})
			} else if _, key := KeyInEntry(entry); isNoPath && text != "*" || strings.Contains(key, ".") {
				found = append(found, Rejected{Kind: DottedKey, Block: entry.Arg.Block.Top(), Expr: entry})
			}
		}
	}
	return found
}

// KeyInEntry takes a quoted entry of ignore_changes apart as Terraform 0.11 read it: the path
// of a map, and then one key, whatever it holds. The key is "" if the schema shows no map.
func KeyInEntry(entry syntax.Expr) (path addr.Path, key string) {
	text, _ := strconv.Unquote(entry.Text()) // "" without quotes
	words, described := strings.Split(text, "."), schema.Attribute{Nested: schema.Of(module.AddressOf(entry.Arg.Block.Top()))}
	for i, word := range words {
		switch _, err := strconv.Atoi(word); {
		case described.Kind == schema.Map:
			return path, strings.Join(words[i:], ".")
		case err == nil:
			path = path.With(word, addr.Index)
		default:
			path, described = path.With(word, addr.Attribute), described.Nested.Attribute(word)
		}
	}
	return nil, ""
}

var removedProvisioners = []string{"chef", "habitat", "puppet", "salt-masterless"}

func oldProvisioners(m *module.Module) (found []Rejected) {
	for _, name := range removedProvisioners {
		for _, b := range m.Blocks("resource", "provisioner", name) {
			for _, provisioner := range b.Nested("provisioner") {
				if slices.Equal(provisioner.Labels, []string{name}) {
					found = append(found, Rejected{Kind: RemovedProvisioner, Block: provisioner})
				}
			}
		}
	}
	if m.Requires(DestroyReference.RejectedFrom()) {
		return found
	}
	for _, r := range m.Owners(m.Blocks("resource", "provisioner", "destroy")) {
		for ref := range r.References() {
			if (ref.Address.Kind != addr.KindBuiltIn || ref.Address == addr.EachValue) && r.RunsAtDestroy(ref.Arg.Block) {
				found = append(found, Rejected{Kind: DestroyReference, Block: ref.Arg.Block, Expr: ref.Expr})
			}
		}
	}
	return found
}

// reservedNames have a meaning of their own in a module block.
var reservedNames = strings.Fields("count depends_on for_each lifecycle locals provider providers source version")

func oldNames(m *module.Module) (found []Rejected) {
	for _, name := range reservedNames {
		if d := m.Lookup(addr.Variable(name)); d != nil {
			found = append(found, Rejected{Kind: ReservedName, Block: d.Block})
		}
	}
	for _, b := range m.BlocksWithAny(syntax.Needle{Word: "terraform.env"}) {
		for ref := range module.BlockReferences(b) {
			if ref.Address.IsBuiltIn("terraform") && ref.Address.Name == "env" {
				found = append(found, Rejected{Kind: OldWorkspace, Block: b, Expr: ref.Expr})
			}
		}
	}
	return found
}

func duplicates(m *module.Module) []Rejected {
	if b := m.Views()[0].SecondDeclaration(); b != nil {
		return []Rejected{{Kind: Duplicate, Block: b}}
	}
	return nil
}

// mistakenForms finds what Terraform 0.11 took for the same: a map and a nested block.
func mistakenForms(m *module.Module) (found []Rejected) {
	var check func(b *syntax.Block, described *schema.Block)
	check = func(b *syntax.Block, described *schema.Block) {
		for _, arg := range b.Args {
			if _, isObject := arg.Value.Object(); isObject && described.Attribute(arg.Name).IsBlock {
				found = append(found, Rejected{Kind: BlockAsMap, Block: b, Expr: arg.Value})
			}
		}
		for _, nested := range b.Blocks {
			if inner := described.Attribute(nested.Kind); inner.IsBlock {
				check(nested, inner.Nested)
			} else if inner.Kind == schema.Map && !schema.ChangedType(nested.Kind) {
				found = append(found, Rejected{Kind: MapAsBlock, Block: nested})
			}
		}
	}
	for _, s := range slices.Concat(m.Sections("resource"), m.Sections("data")) {
		// The move to terraform_data takes triggers in either form.
		if address := s.Address(); address.Type != "null_resource" && mayMistakeForms(s) {
			blocks, _ := s.Blocks()
			for _, b := range blocks {
				check(b, schema.Of(address))
			}
		}
	}
	return found
}

// opened returns the name with which an indented line opens a nested block or a literal object, or "".
func opened(line []byte) (name string, isObject bool) {
	before, _, opens := bytes.Cut(line, []byte("{"))
	if !opens || line[0] != ' ' && line[0] != '\t' {
		return "", false
	}
	before, isObject = bytes.CutSuffix(bytes.TrimSpace(before), []byte("="))
	return string(bytes.TrimSpace(before)), isObject
}

// mayMistakeForms spares the parse of a block in which each name is opened in a form that the schema has for it.
func mayMistakeForms(s *syntax.Section) bool {
	known := []*schema.Block{schema.Of(s.Address())}
	if known[0] == nil {
		return false
	}
	for line := range bytes.Lines(s.Text()) {
		name, isObject := opened(line)
		if name == "" {
			continue
		}
		for _, described := range known {
			inner := described.Attribute(name)
			if isObject && inner.IsBlock || !isObject && inner.Kind == schema.Map {
				return true
			}
			if inner.IsBlock && !slices.Contains(known, inner.Nested) {
				known = append(known, inner.Nested)
			}
		}
	}
	return false
}

// secretOutputs returns those whose secret may be absent apart, since the output is valid while it is.
func (o *OldSyntax) secretOutputs(in *flow.Scope) (found, doubtful []Rejected) {
	m, index := in.Module, in.Deployments
	if len(m.Sections("output")) == 0 || !in.IsRoot() && index.Units(m.Dir) == nil && (!m.Has("provider") || !index.IsRoot(m.Dir)) {
		return nil, nil
	}
	absent := func(value syntax.Expr) (resources []*module.Decl) {
		for v := range o.set.Flow.About(in).ExpandWithInputs(value) {
			if d := v.Source().Decl; d != nil && mayHaveNoInstance(d) && (v.IsGuarded() || v.Source().Name == "") {
				resources = append(resources, d)
			}
		}
		return resources
	}
	for _, output := range m.Owners(m.Blocks("output")) {
		value := output.Get("value")
		isMarked := output.Get("sensitive").Exists() && !output.Get("sensitive").Is(false)
		switch rejected := (Rejected{Kind: SecretOutput, Block: output.Block}); {
		case isMarked, o.set.Sensitivity.fold.Of(in.Value(value)).Level != Sensitive && !isWholeWithSecret(in.Value(value)):
		case absent(value) == nil:
			found = append(found, rejected)
		case slices.ContainsFunc(absent(value), func(d *module.Decl) bool { return !d.Get("count").Exists() || d.Get("count").Text() != "0" }):
			doubtful = append(doubtful, rejected)
		}
	}
	return found, doubtful
}

func mayHaveNoInstance(d *module.Decl) bool {
	if count := d.Get("count"); count.Exists() {
		n, _ := strconv.Atoi(count.Text()) // 0 if it is computed
		return n == 0
	}
	return d.Repetition() != nil || d.Enabled().Exists()
}

// isWholeWithSecret holds for a resource as a whole that has a sensitive attribute, which the engines mark even while it is null.
func isWholeWithSecret(v flow.Value) bool {
	source := v.Source()
	if source.Kind != flow.Attribute || source.Name != "" || source.Decl == nil {
		return false
	}
	described := schema.Of(source.Address)
	return described != nil && described.Sensitive != nil
}

var collectionCall = regexp.MustCompile(`[$%]\{(?:[^}]*[^}\w.:])?(?:list|map)\(`)

// oldTemplates finds the calls of templatefile whose template calls list or map.
func (o *OldSyntax) oldTemplates(in *flow.Scope) (found []Rejected) {
	isOld := func(text string) bool { return collectionCall.MatchString(strings.ReplaceAll(text, "$${", "")) }
	for _, b := range in.Module.BlocksCalling("templatefile") {
		for arg := range b.AllArgs() {
			for e := range arg.Value.All() {
				if e == e.Inner() && o.set.Constants.templateHolds(in.Value(e), isOld) {
					found = append(found, Rejected{Kind: OldTemplate, Block: b, Expr: e})
				}
			}
		}
	}
	return found
}
