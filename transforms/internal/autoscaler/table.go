package autoscaler

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// row is an object in a JSON file of settings.
type row map[string]json.RawMessage

// areEqualInTable reports whether two bounds are fields of one row of a JSON file,
// such as local.settings[local.stage].min, and equal in every row that it may be.
func (f *finder) areEqualInTable(bounds []flow.Value) bool {
	if len(bounds) != 2 || bounds[0].Scope != bounds[1].Scope {
		return false
	}
	in := f.Flow.About(bounds[0].Scope)
	low, _ := module.PathRef(in.Definition(bounds[0].Expr))
	high, _ := module.PathRef(in.Definition(bounds[1].Expr))
	last := len(low.Rest) - 1
	if low.Address.Kind != addr.KindLocal || low.Address != high.Address || last < 0 || len(high.Rest) != len(low.Rest) {
		return false
	}
	isSameStep := func(a, b syntax.Step) bool { return low.File().Text(a.Range) == high.File().Text(b.Range) }
	if !slices.EqualFunc(low.Rest[:last], high.Rest[:last], isSameStep) {
		return false
	}
	rows := f.readTable(in, in.Local(low.Address))
	for _, step := range low.Rest[:last] {
		rows = descend(rows, step)
	}
	number := func(r row, bound module.Ref) string { return strings.Trim(string(r[bound.Rest[last].Name]), `"`) }
	rows = slices.DeleteFunc(rows, func(r row) bool { return number(r, low) == "" && number(r, high) == "" })
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r row) bool { return number(r, low) != number(r, high) })
}

// readTable returns the object that jsondecode(file(…)) gives, also where it is null if the file is absent.
func (f *finder) readTable(in *flow.Flow, value syntax.Expr) []row {
	if _, yes, no := value.Conditional(); no.Exists() && no.IsNull() {
		value = yes
	}
	argumentOf := func(function string, e syntax.Expr) syntax.Expr {
		if name, args := in.Definition(e).Call(); name == function && len(args) == 1 {
			return args[0]
		}
		return syntax.Expr{}
	}
	path, isInModule := strings.CutPrefix(spell(in, argumentOf("file", argumentOf("jsondecode", value))), "${path.module}/")
	if !filepath.IsLocal(path) || strings.Contains(path, "${") || !isInModule && !in.Deployments.IsRoot(in.Module.Dir) {
		return nil
	}
	path = filepath.Join(in.Module.Dir, path)
	if _, known := f.tables[path]; !known {
		text, _ := f.Deployments.ReadAsset(path) // a file that cannot be read has no rows
		f.tables[path] = decodeRows([]json.RawMessage{json.RawMessage(text)})
	}
	return slices.Clone(f.tables[path])
}

// descend takes a step in each row. A computed key may be any.
func descend(rows []row, step syntax.Step) []row {
	var members []json.RawMessage
	for _, r := range rows {
		if step.Computed.Exists() {
			members = slices.AppendSeq(members, maps.Values(r))
		} else {
			members = append(members, r[step.Name])
		}
	}
	return decodeRows(members)
}

// decodeRows leaves out what is no object.
func decodeRows(values []json.RawMessage) (rows []row) {
	for _, value := range values {
		var r row
		if json.Unmarshal(value, &r) == nil {
			rows = append(rows, r)
		}
	}
	return rows
}
