package transforms

import (
	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/analysis"
	"github.com/tfmend/tfmend/rewrite/edit"
	"github.com/tfmend/tfmend/rewrite/flow"
	"github.com/tfmend/tfmend/rewrite/refactor"
	"github.com/tfmend/tfmend/rewrite/syntax"
	"github.com/tfmend/tfmend/transforms/internal/move"
	"github.com/tfmend/tfmend/transforms/internal/tolocal"
)

// NullDataSource turns null_data_source into a local.
//
//	data "null_data_source" "a" { inputs = { k = 1 } }  →  locals { a = tomap({ k = "1" }) }
var NullDataSource = rewrite.Transform{
	Name:    "null-data-source",
	Needles: syntax.Words("null_data_source", "mock_provider"),
	OptIn:   true,
	Group:   Legacy,
	Signs:   syntax.Words(`"null_data_source"`),
	Run: func(p *rewrite.Pass) []rewrite.Finding {
		return tolocal.All(p, nullDataSourceSchema, buildNullDataSource)
	},
}

var nullDataSourceSchema = tolocal.Schema{
	Type:       "null_data_source",
	Arguments:  []string{"inputs", "has_computed_default"},
	Attributes: []string{"has_computed_default", "id", "inputs", "outputs", "random"},
	Result:     "outputs",
	Same:       "inputs",
}

func buildNullDataSource(l *tolocal.Layer) tolocal.Builder {
	inputs := l.Map("inputs")
	parts := []tolocal.Part{{Path: flow.PathOf("outputs"), Inputs: inputs.Values()}}
	if inputs.IsLiteral {
		parts = nil
		for _, entry := range inputs.Entries {
			parts = append(parts, tolocal.Part{Path: flow.PathOf("outputs", entry.Name), Inputs: []syntax.Expr{entry.Value}})
		}
	}
	l.KeepWaits(inputs.Values(), parts...)
	if inputs.Value.Exists() && !l.Pass.Types.Of(inputs.Value).Element().NotNull && (!inputs.IsLiteral || inputs.Entries != nil) {
		if older := l.Pass.Deployments.OlderProvider(l.Pass.Module.Dir, move.KeepsNulls); older != "" {
			l.RaiseUntilPlanned(l.At, "the null provider is held at "+older+", and before "+move.KeepsNulls.Version+
				" it leaves a null input out of outputs. The local keeps it. Upgrade the provider and apply first, or run with --verify to find out")
		}
	}
	return func(attribute string) string {
		switch given := l.Get(attribute); {
		case attribute == "outputs":
			return mapOfStrings(l, inputs, true)
		case attribute == "inputs":
			return mapOfStrings(l, inputs, false)
		case attribute == "id":
			l.Raise(rewrite.GradeReview, l.At, `its id is always "static", so a use of it can only have been to wait for the inputs; if so, add a depends_on there`)
			return `"static"`
		case attribute == "random":
			l.Raise(rewrite.GradeManual, l.At, "its random attribute is used, alone or with the whole object, and differs at every read; use a random_id or uuid(), or name the attributes that you need")
			return "null"
		case given.Exists():
			return "coalesce(" + l.Code(given.Inner()) + `, "default")`
		}
		return `"default"`
	}
}

// mapOfStrings returns the inputs as the provider stored them. The outputs were never sensitive.
func mapOfStrings(l *tolocal.Layer, inputs tolocal.Map, isOutput bool) string {
	if !inputs.Value.Exists() {
		return tolocal.WithStringType("null")
	}
	if !inputs.IsLiteral {
		return computedMapOfStrings(l, inputs, isOutput)
	}
	if len(inputs.Entries) == 0 {
		return tolocal.WithStringType(l.MapCode(inputs))
	}
	var edits []edit.Edit
	for _, entry := range inputs.Entries {
		edits = append(edits, refactor.ToString(l.Pass, entry.Value))
		if isOutput {
			if before, after := l.Unmark(entry.Value); before != "" {
				edits = append(edits, edit.Convert(entry.Value, before, after))
			}
		}
	}
	return "tomap(" + l.MapCode(inputs, edits...) + ")"
}

func computedMapOfStrings(l *tolocal.Layer, inputs tolocal.Map, isOutput bool) string {
	code, types := l.MapCode(inputs), l.Pass.Types.Of(inputs.Value)
	unmark := ""
	if isOutput {
		unmark, _ = l.Unmark(inputs.Value)
	}
	if unmark != "" {
		// The mark may be on the map or on an element.
		if !types.NotNull {
			l.Raise(rewrite.GradeReview, l.At, "the plan now fails if its inputs are null")
		}
		code = tolocal.Loop(inputs, "nonsensitive(sensitive("+code+"))", "nonsensitive(sensitive(v))")
	} else if types.Kind == analysis.Map && types.Element().Kind == analysis.String {
		return l.Value(inputs.Value)
	}
	return tolocal.WithStringType(code)
}
