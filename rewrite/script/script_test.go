package script

import (
	"slices"
	"strings"
	"testing"
)

func TestFirstTarget(t *testing.T) {
	for text, want := range map[string]int{
		"\nterraform apply -target=a.b":           2,
		"$(TF) plan \\\n  -target a.b":            2,
		"tofu apply --target=a.b":                 1,
		`run("terraform", "-target", address)`:    1,
		"terraform init\ndocker build --target x": 0,
		"# terraform apply -target=a.b":           0,
		"terraform x my-target=a -targets=b":      0,
		"clang -target x86":                       0,
	} {
		if got := FirstTarget("run.sh", []byte(text)); got != want {
			t.Errorf("%q: got line %d, want %d", text, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		`-target='module.a["x.y"].module.b[0].null_resource.job["k"]'`: "module.a.module.b.null_resource.job",
		`[null\_resource.my\_job](link)`:                               "null_resource.my_job",
		`"a\nnull_resource.job"`:                                       "null_resource.job",
		"${T:-null_resource.job}":                                      "null_resource.job",
		"submodule.a.null_resource.größe.":                             "null_resource.größe",
		"not-null_resource.job, the null_resource.":                    "",
	} {
		got := ""
		for _, m := range Find("run.sh", []byte(text), "null_resource") {
			got += m.String()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestRole(t *testing.T) {
	for text, want := range map[string]Role{
		"terraform apply -target=null_resource.job":                          Argument,
		`tofu plan --replace "module.a[\"k\"].null_resource.job"`:            Argument,
		`terraform apply -target=module.a\[0\].null_resource.job\[0\]`:       Argument,
		"terraform apply -target \\\r\n  null_resource.job":                  Argument,
		"args:\n  - -target\n  - null_resource.job":                          Argument,
		"run([\"terraform\", \"taint\",\n  \"null_resource.job\"])":          StateOperand,
		`"redo": "terraform untaint -lock=false \"null_resource.job\""`:      StateOperand,
		"terraform state rm a.b \\\n  null_resource.job":                     StateOperand,
		"terraform state mv -lock=false a.b module.c.null_resource.job":      MoveOperand,
		"terraform state list | grep null_resource.job":                      NoArgument,
		"terraform taint a.b\necho null_resource.job":                        NoArgument,
		"terraform import null_resource.job 1":                               NoArgument,
		"terraform apply -target=${MODULE}.null_resource.job":                NoArgument,
		"terraform taint module.$m.x.null_resource.job":                      NoArgument,
		"terraform apply -target=null_resource.job_$n":                       NoArgument,
		`terraform taint "module.${M}.null_resource.job"`:                    NoArgument,
		"terraform taint module.$M.module.a.null_resource.job":               NoArgument,
		"$(TF) apply -target=module.$(M).null_resource.job":                  NoArgument,
		`terraform taint "$PREFIX"null_resource.job`:                         NoArgument,
		"terraform taint module.a.\\\nnull_resource.job":                     NoArgument,
		"terraform taint -module=a null_resource.job":                        NoArgument,
		`run(["terraform", "taint", prefix + "null_resource.job"])`:          NoArgument,
		`terraform taint $FLAGS "module.a[\"$K\"].null_resource.job"`:        StateOperand,
		"terraform apply -auto-approve\nterraform taint null_resource.job":   Argument,
		"terraform apply -target=a.b\nterraform taint null_resource.job":     StateOperand,
		"if x; then\nterraform apply\nfi\nterraform taint null_resource.job": StateOperand,
		"terraform taint null_resource.job\nterraform apply":                 StateOperand,
		"my-target=null_resource.job":                                        NoArgument,
		"# terraform taint null_resource.job":                                NoArgument,
		`terraform taint null_resource\.job`:                                 NoArgument,
	} {
		found := Find("run.sh", []byte(text), "null_resource")
		if len(found) != 1 || found[0].Role != want || !strings.HasPrefix(text[found[0].Start:], "null_resource") {
			t.Errorf("%s: got %+v, want the role %d", text, found, want)
		}
	}
}

func TestTypeAlone(t *testing.T) {
	for resourceType, lines := range map[string]map[string]bool{
		"null_resource": {
			"terraform state list | grep null_resource":              true,
			`terraform state list | grep '^null_resource\.'`:         true,
			`.resource_changes[] | select(.type == "null_resource")`: true,
			`deny if input.resource.null_resource[name]`:             true,
			`$all | Where-Object { $_ -match 'null_resource' }`:      true,
			`assert.Contains(t, out, "null_resource."+name)`:         true,
			"  - null_resource":                          true,
			`resource "null_resource" "own" {`:           false,
			"terraform taint null_resource.a":            false,
			"terraform taint null_resource.$1":           false,
			"my_null_resource=1 null_resources=2":        false,
			"sleep 1 # waits as null_resource did":       false,
			`echo "Running the null_resource again"`:     false,
			"description: Checks null_resource triggers": false,
			"open https://example.com/null_resource":     false,
		},
		"data.template_file": {
			"terraform state list | grep template_file": true,
			`grep data.template_file list`:              true,
			`select(.type == "template_file")`:          true,
			`template_file = open(path)`:                false,
			`template_file: a.j2`:                       false,
			`sed -i s/a/b/ "$template_file"`:            false,
		},
	} {
		for line, want := range lines {
			if got := slices.ContainsFunc(Find("run.sh", []byte(line), resourceType), func(m Mention) bool { return m.IsType }); got != want {
				t.Errorf("%s: got %v", line, got)
			}
		}
	}
}

func TestAListOfAddressesRuns(t *testing.T) {
	for text, want := range map[string]bool{
		"null_resource.a\n": true, "\ufeff  module.m[\"x y\"].null_resource.a[0]\r\n": true, "-target=null_resource.a": true,
		"Then taint null_resource.a": false, "# null_resource.a": false,
	} {
		if found := Find("targets.TXT", []byte(text), "null_resource"); len(found) != 1 || found[0].Runs != want {
			t.Errorf("%q: got %+v", text, found)
		}
	}
}

func TestDirsEntered(t *testing.T) {
	for text, want := range map[string]string{
		"cd ../other && terraform -chdir='a' apply":    "../other a",
		`cd "$(dirname "$0")/../live"`:                 "../live",
		"pushd envs/$ENV; cd $DIR/.; cd -":             "envs/",
		`Set-Location -Path $PSScriptRoot\..\live`:     "../live",
		"working-directory: ${{ github.workspace }}/a": "a",
		"terragrunt run --working-dir ../b":            "../b",
		`run(["terraform"], cwd="/srv/infra")`:         "/srv/infra",
		"# cd old\necho the dir is new":                "",
	} {
		if got := strings.Join(DirsEntered([]byte(text)), " "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
