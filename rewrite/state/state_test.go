package state

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfmend/tfmend/golden/testtree"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/deployment"
	"github.com/tfmend/tfmend/rewrite/walk"
)

func codeOf(t *testing.T, files string) Code {
	t.Helper()
	dir := testtree.Parse(files).Enter(t)
	tree, err := walk.Find(t.Context(), []string{dir}, walk.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return deployment.NewIndex(tree, func(string) deployment.Engine { return "" }).CodeOf(deployment.At(dir))
}

func guard(from, to string) string {
	return fmt.Sprintf("resource \"terraform_data\" %q {}\nresource \"null_resource\" %q {\n  count = 0\n  depends_on = [terraform_data.%[1]s]\n  lifecycle {\n    prevent_destroy = true\n  }\n}\n", to, from)
}

func moved(from, to string) string { return "moved {\n  from = " + from + "\n  to = " + to + "\n}\n" }

const (
	calls    = "module \"m\" { source = \"./m\" }\n"
	inModule = "-- m/main.tf --\n"
)

func stateOf(resources ...string) []byte {
	return []byte(`{"version":4,"serial":7,"lineage":"l","resources":[` + strings.Join(resources, ",") + `]}`)
}

// holding returns a state with an instance at each address.
func holding(addresses ...string) []byte {
	var resources []string
	for _, text := range addresses {
		a, _ := parseAddress(text)
		index := ""
		if a.key.kind != noKey {
			index = `"index_key":` + strings.Trim(a.key.String(), "[]") + ","
		}
		resources = append(resources, fmt.Sprintf(`{"module":%q,"mode":"managed","type":%q,"name":%q,"instances":[{%s"attributes":{"id":"1","triggers":null}}]}`,
			address{calls: a.calls}, a.resource.Type, a.resource.Name, index))
	}
	return stateOf(resources...)
}

func addressesIn(t *testing.T, state []byte) (all []string) {
	t.Helper()
	var file struct{ Resources []object }
	if err := json.Unmarshal(state, &file); err != nil {
		t.Fatal(err)
	}
	for _, entry := range file.Resources {
		r, err := readResource(entry)
		if err != nil {
			t.Fatal(err)
		}
		for _, instance := range r.instances {
			r.address.key, _ = keyIn(instance)
			all = append(all, r.address.String())
		}
	}
	slices.Sort(all)
	return all
}

func TestAddresses(t *testing.T) {
	for _, c := range []struct{ name, code, from, to string }{
		{"only what has moved", guard("a", "a") + `resource "null_resource" "b" {}`, "null_resource.a null_resource.b null_resource.gone", "null_resource.b null_resource.gone terraform_data.a"},
		{"a name that was taken", guard("a", "a_2"), `null_resource.a["k"] terraform_data.a`, `terraform_data.a terraform_data.a_2["k"]`},
		{"a moved block", moved("null_resource.a", "terraform_data.b"), "null_resource.a[1]", "terraform_data.b[1]"},
		{"every instance of a module, and no other module", calls + inModule + guard("a", "a"), `module.m["x.y"].null_resource.a module.m["z"].null_resource.a null_resource.a`,
			`module.m["x.y"].terraform_data.a module.m["z"].terraform_data.a null_resource.a`},
		{"an installed module", "module \"r\" { source = \"a/b/c\" }\n-- .terraform/modules/modules.json --\n" + `{"Modules":[{"Key":"r","Dir":".terraform/modules/r"}]}` +
			"\n-- .terraform/modules/r/main.tf --\n" + guard("a", "a"), "module.r.null_resource.a", "module.r.terraform_data.a"},
		{"an earlier rename", guard("b", "b") + moved("null_resource.a", "null_resource.b"), "null_resource.a[0]", "terraform_data.b[0]"},
		{"an earlier rename that ends in no guard", moved("null_resource.a", "null_resource.b"), "null_resource.a", "null_resource.a"},
		{"earlier keys", guard("a", "a") + moved("null_resource.a[0]", `null_resource.a["x"]`) + moved("null_resource.b", `null_resource.a["y"]`),
			`null_resource.a[0] null_resource.b`, `terraform_data.a["x"] terraform_data.a["y"]`},
		{"an earlier move into a module", calls + moved("null_resource.a", "module.m[0].null_resource.b") + inModule + guard("b", "b"), "null_resource.a", "module.m[0].terraform_data.b"},
		{"a move out of a guard", calls + guard("b", "b") + moved("module.m.null_resource.a[1]", "null_resource.b") + inModule + guard("a", "a"), "module.m.null_resource.a[1]", "terraform_data.b"},
		{"a module's move is left to the engine", calls + moved("module.old", "module.m") + inModule + guard("a", "a"), "module.old[2].null_resource.a", "module.old[2].terraform_data.a"},
		{"so is a later one", guard("a", "b") + moved("terraform_data.a", `terraform_data.b["k"]`), "null_resource.a", "terraform_data.a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			code := codeOf(t, c.code)
			result, err := Convert(holding(strings.Fields(c.from)...), code)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(addressesIn(t, result.State), " "); got != c.to {
				t.Errorf("got %s", got)
			}
			if again, err := Convert(result.State, code); err != nil || string(again.State) != string(result.State) {
				t.Errorf("a second conversion gives %v\n%s", err, again.State)
			}
			first, _ := addr.ParseAbsolute(strings.Fields(c.from)[0])
			if _, isGuarded := Guarded(code)(first); isGuarded != strings.Contains(c.code, "prevent_destroy") {
				t.Errorf("Guarded(%s) = %v", first, isGuarded)
			}
		})
	}
}

func TestKeepsAllElse(t *testing.T) {
	const other = `{"mode":"managed","type":"t","name":"n","new":1,"instances":[{"attributes":{"n":12345678901234567890.5},"dependencies":[%s]}]}`
	before := stateOf(`{"mode":"managed","type":"null_resource","name":"a","instances":[
		{"status":"tainted","schema_version":0,"private":"eA==","create_before_destroy":true,"attributes":{"id":"1","triggers":{"s":"<x>","n":null}},
		 "sensitive_attributes":[[{"type":"get_attr","value":"triggers"},{"type":"index","value":{"value":"s","type":"string"}}]]},
		{"deposed":"00000001","attributes":{"id":"2","triggers":{}},"sensitive_attributes":[[{"type":"get_attr","value":"triggers"}]]}]}`,
		fmt.Sprintf(other, `"null_resource.a","null_resource.off","null_resource.stays"`))
	want := strings.Replace(string(stateOf(fmt.Sprintf(other, `"null_resource.stays","terraform_data.b","terraform_data.off"`),
		`{"mode":"managed","type":"terraform_data","name":"b","provider":"provider[\"terraform.io/builtin/terraform\"]","instances":[
		{"status":"tainted","schema_version":0,"create_before_destroy":true,
		 "attributes":{"id":"1","input":null,"output":null,"triggers_replace":{"value":{"s":"<x>","n":null},"type":["object",{"s":"string","n":"string"}]}},
		 "sensitive_attributes":[[{"type":"get_attr","value":"triggers_replace"},{"type":"get_attr","value":"s"}]]},
		{"deposed":"00000001","attributes":{"id":"2","input":null,"output":null,"triggers_replace":{"value":{},"type":["object",{}]}},
		 "sensitive_attributes":[[{"type":"get_attr","value":"triggers_replace"}]]}]}`)), `"serial":7`, `"serial":8`, 1)
	result, err := Convert(before, codeOf(t, guard("a", "b")+guard("off", "off")))
	decoded := func(text string) (value any) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	if err != nil || result.Converted != 2 {
		t.Fatal(result.Converted, err)
	}
	if diff := cmp.Diff(decoded(want), decoded(string(result.State))); diff != "" {
		t.Error(diff)
	}
}

func TestRefusesWithoutQuoting(t *testing.T) {
	instance := func(members string) []byte {
		return stateOf(`{"mode":"managed","type":"null_resource","name":"a","instances":[{"index_key":"secret",` + members + `}]}`)
	}
	for _, c := range []struct {
		name, code string
		state      []byte
		says       string
	}{
		{"nothing", "", nil, "format 4"},
		{"null", "", []byte("null"), "format 4"},
		{"no JSON", "", []byte("secret"), "format 4"},
		{"an old format", "", []byte(`{"version":3,"serial":1,"lineage":"secret"}`), "format 4"},
		{"an encrypted state", "", []byte(`{"serial":1,"lineage":"l","encrypted_data":"secret"}`), "format 4"},
		{"a resource that is null", "", stateOf("null"), "format 4"},
		{"flat attributes", "", instance(`"attributes_flat":{"id":"secret"}`), "does not know"},
		{"a trigger that is no string", "", instance(`"attributes":{"id":"1","triggers":{"a":["secret"]}}`), "does not know"},
		{"another attribute", "", instance(`"attributes":{"id":"1","secret":1}`), "does not know"},
		{"another schema", "", instance(`"schema_version":1,"attributes":{"id":"1"}`), "does not know"},
		{"an address that is taken", "", holding(`null_resource.a["secret"]`, `terraform_data.a["secret"]`), "already holds"},
		{"invalid code", "-- b.tf --\nmoved {\n  from = = 1\n}\n", holding("null_resource.a"), "b.tf"},
		{"two moves that would collide", calls + moved("module.old", "module.m") + moved("null_resource.b", "module.m.null_resource.b") + inModule + guard("b", "b"),
			holding("null_resource.b", "module.old.t.n"), "state mv"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := Convert(c.state, codeOf(t, guard("a", "a")+c.code))
			if err == nil || result.State != nil || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "secret") {
				t.Errorf("got %v, and %s", err, result.State)
			}
		})
	}
}
