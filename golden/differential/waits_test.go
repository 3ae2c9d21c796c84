package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

var estateWaits = flag.Int("estate-waits", waitsPerEstate, "how many waiting data sources to generate in estates, for each engine")

const waitsPerEstate = 60

// TestWaitsSurviveInEstates applies the safe fixes to a copy of an estate, and then a changed input
// to both. The same steps must run, with the same values, and each after all that it came after.
func TestWaitsSurviveInEstates(t *testing.T) {
	enginetest.Each(t, func(t *testing.T, engine enginetest.Engine) {
		t.Parallel()
		for n := range uint64((*estateWaits + waitsPerEstate - 1) / waitsPerEstate) {
			t.Run(fmt.Sprint("seed", *seed+n), func(t *testing.T) {
				t.Parallel()
				judgeWaits(t, engine, *seed+n)
			})
		}
	})
}

func judgeWaits(t *testing.T, engine enginetest.Engine, seed uint64) {
	original, migrated, random := t.TempDir(), t.TempDir(), rand.New(rand.NewPCG(seed, 3))
	files := map[string]string{"main.tf": "terraform {\n  backend \"local\" {}\n}\n\nvariable \"release\" { default = \"1\" }\n"}
	for i := range waitsPerEstate {
		addWait(random, fmt.Sprintf("u%03d", i), files)
	}
	writeAll(t, original, files)
	engine.Run(t, original, "init")
	engine.Run(t, original, "apply", "-auto-approve")
	must(t, os.CopyFS(migrated, os.DirFS(original)))
	applySafeFixes(t, engine, migrated, waitsPerEstate/4, "template-file", "null-data-source")

	for address, action := range engine.Apply(t, migrated) {
		t.Errorf("after the fix, %s is to %s\n%s", address, action, sourceOf(files, unitOf(address)))
	}
	was, is := outcomesOfRelease(t, engine, original), outcomesOfRelease(t, engine, migrated)
	for address, before := range was {
		after := is[address]
		lost := slices.DeleteFunc(before.follows, func(other string) bool { return slices.Contains(after.follows, other) })
		if before.action != after.action || before.value != after.value || len(lost) > 0 {
			t.Errorf("%s was to %q with %s, and is to %q with %s; it no longer waits for %v\n%s",
				address, before.action, before.value, after.action, after.value, lost, sourceOf(files, unitOf(address)))
		}
	}
}

// outcome is what an apply did with a resource.
type outcome struct {
	action, value string
	follows       []string // the resources that the engine runs it after
}

func outcomesOfRelease(t *testing.T, engine enginetest.Engine, dir string) map[string]outcome {
	changes := engine.Apply(t, dir, "-var", "release=2")
	data, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
	must(t, err)
	var state struct {
		Resources []struct {
			Module, Type, Name string
			Instances          []struct {
				Dependencies []string
				Attributes   struct {
					Input    json.RawMessage
					Triggers json.RawMessage `json:"triggers_replace"`
				}
			}
		}
	}
	must(t, json.Unmarshal(data, &state))
	outcomes := map[string]outcome{}
	for _, r := range state.Resources {
		if r.Type != "terraform_data" {
			continue
		}
		address, held := strings.TrimPrefix(r.Module+"."+r.Type+"."+r.Name, "."), r.Instances[0]
		// An update to the same value is no step: it is all that an ordinary argument loses.
		outcomes[address] = outcome{
			action:  strings.TrimPrefix(changes[address], "update"),
			value:   strings.Join(strings.Fields(string(held.Attributes.Input)+string(held.Attributes.Triggers)), ""),
			follows: slices.DeleteFunc(held.Dependencies, func(other string) bool { return strings.Contains("."+other, ".data.") }),
		}
	}
	return outcomes
}

// addWait writes a build that rewrites a file at each release, a data source that waits for it, and a user of that.
func addWait(random *rand.Rand, name string, files map[string]string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	code := `resource "terraform_data" "U_build" {
  triggers_replace = var.release
  provisioner "local-exec" { command = "echo ${var.release} > U.txt" }
}
`
	path, idle, dependsOn := `"U.txt"`, `"x"`, ""
	switch random.IntN(5) {
	case 0, 1:
		dependsOn = "depends_on = [terraform_data.U_build]"
	case 2:
		idle = "terraform_data.U_build." + pick("id", "triggers_replace")
	case 3:
		path = `"U.txt${substr(terraform_data.U_build.` + pick("id", "triggers_replace") + `, 0, 0)}"`
	default:
		code += "locals { U_id = terraform_data.U_build.id }\n"
		idle = "local.U_id"
	}
	count, instance := "", ""
	if random.IntN(4) == 0 {
		count, instance = "count = "+pick("1", `var.release != "" ? 1 : 0`), "[0]"
	}
	value := "data.template_file.U" + instance + ".rendered"
	source := `data "template_file" "U" {` + "\n  template = \"$${path}\"\n  vars = "
	if random.IntN(2) == 0 {
		value, source = "data.null_data_source.U"+instance+`.outputs["path"]`, `data "null_data_source" "U" {`+"\n  inputs = "
	}
	code += source + "{ path = " + path + ", idle = " + idle + " }\n  " + count + "\n  " + dependsOn + "\n}\n"
	if random.IntN(3) == 0 {
		code, value = code+"locals { U_path = "+value+" }\n", "local.U_path"
	}
	user := pick(
		`resource "terraform_data" "U_user" { input = V }`,
		`resource "terraform_data" "U_user" { triggers_replace = V }`,
		`resource "terraform_data" "U_user" { input = file(V) }`,
		`data "local_file" "U" { filename = V }`+"\n"+`resource "terraform_data" "U_user" { triggers_replace = data.local_file.U.content }`,
		"resource \"terraform_data\" \"U_user\" {\n  triggers_replace = var.release\n  provisioner \"local-exec\" { command = \"cat ${V}\" }\n}",
	)
	if random.IntN(4) == 0 {
		files[name+"/main.tf"] = "variable \"path\" {}\nvariable \"release\" {}\n" + strings.NewReplacer("U", name, "V", "var.path").Replace(user) + "\n"
		user = "module \"U\" {\n  source = \"./U\"\n  release = var.release\n  path = V\n}"
	}
	files[name+".tf"] = strings.ReplaceAll(code+strings.ReplaceAll(user, "V", value), "U", name) + "\n"
}
