package script

import (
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
		"terraform apply -target=null_resource.job":                     Argument,
		`tofu plan --replace "module.a[\"k\"].null_resource.job"`:       Argument,
		`terraform apply -target=module.a\[0\].null_resource.job\[0\]`:  Argument,
		"terraform apply -target \\\r\n  null_resource.job":             Argument,
		"args:\n  - -target\n  - null_resource.job":                     Argument,
		"run([\"terraform\", \"taint\",\n  \"null_resource.job\"])":     Argument,
		`"redo": "terraform untaint -lock=false \"null_resource.job\""`: Argument,
		"terraform state rm a.b \\\n  null_resource.job":                Argument,
		"terraform state mv -lock=false a.b module.c.null_resource.job": MoveOperand,
		"terraform state list | grep null_resource.job":                 NoArgument,
		"terraform taint a.b\necho null_resource.job":                   NoArgument,
		"terraform import null_resource.job 1":                          NoArgument,
		"terraform apply -target=${MODULE}.null_resource.job":           NoArgument,
		"terraform taint module.$m.x.null_resource.job":                 NoArgument,
		"terraform apply -target=null_resource.job_$n":                  NoArgument,
		`terraform taint "module.${M}.null_resource.job"`:               NoArgument,
		"terraform taint module.$M.module.a.null_resource.job":          NoArgument,
		"$(TF) apply -target=module.$(M).null_resource.job":             NoArgument,
		`terraform taint "$PREFIX"null_resource.job`:                    NoArgument,
		"terraform taint module.a.\\\nnull_resource.job":                NoArgument,
		"terraform taint -module=a null_resource.job":                   NoArgument,
		`run(["terraform", "taint", prefix + "null_resource.job"])`:     NoArgument,
		`terraform taint $FLAGS "module.a[\"$K\"].null_resource.job"`:   Argument,
		"my-target=null_resource.job":                                   NoArgument,
		"# terraform taint null_resource.job":                           NoArgument,
		`terraform taint null_resource\.job`:                            NoArgument,
	} {
		found := Find("run.sh", []byte(text), "null_resource")
		if len(found) != 1 || found[0].Role != want || !strings.HasPrefix(text[found[0].Start:], "null_resource") {
			t.Errorf("%s: got %+v, want the role %d", text, found, want)
		}
	}
}
