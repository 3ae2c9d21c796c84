package script

import "testing"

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
