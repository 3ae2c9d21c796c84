package deployment

import (
	"strings"
	"testing"
)

func TestVarFilesInScripts(t *testing.T) {
	const files = "-- leaf/main.tf --\nvariable \"n\" {}\n-- leaf/prod.vars --\nn = 1\n-- vars/prod.tfvars --\nn = 1\n-- vars/other.tfvars --\nm = 1\n" +
		"-- other/main.tf --\n-- other/prod.tfvars --\nn = 1\n-- leaf/run.sh --\n"
	for script, want := range map[string]string{
		"terraform apply -var-file=prod.vars":                     "prod.vars",
		`terraform apply -var-file "../vars/$ENV.tfvars"`:         "../vars/prod.tfvars",
		"run: tofu plan -var-file=../vars/${{ env.E }}.tfvars -x": "../vars/prod.tfvars",
		"terraform apply -var-file=../$(ENV)/prod.tfvars":         "../vars/prod.tfvars",
		"terraform apply -var-file=$FILE":                         "",
		"terraform apply -var-file=absent.tfvars":                 "",
		"# terraform apply -var-file=prod.vars":                   "",
	} {
		x, leaf := index(t, files+script+"\n", "")
		if got := strings.Join(x.VarFiles(leaf), " "); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestSignsOfOtherStates(t *testing.T) {
	const root = "-- leaf/main.tf --\nterraform {\n  backend \"local\" {}\n}\n"
	for file, want := range map[string]string{
		"-- Makefile --\n\nterraform apply -state=../prod.state\n":    "Makefile:2 may give the engine another state",
		"-- ci.yml --\nrun: terraform init -backend-config=key=a\n":   "ci.yml:1 may give init other settings",
		"-- leaf/prod.backend.hcl --\n":                               "prod.backend.hcl holds other settings",
		"-- leaf/backend.tf.prod --\n":                                "backend.tf.prod holds other settings",
		"-- run.sh --\ngh pr list --state=open\n":                     "",
		"-- other/main.tf --\n-- other/run.sh --\ntofu plan -state=a": "",
	} {
		x, leaf := index(t, root+file, "")
		got := strings.Join(x.OtherStates([]Deployment{{Root: Root{Dir: leaf, ModuleDir: leaf}}}), " ")
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}
