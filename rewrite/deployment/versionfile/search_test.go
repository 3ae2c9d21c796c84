package versionfile

import (
	"fmt"
	"strings"
	"testing"
)

func TestSearch(t *testing.T) {
	for text, want := range map[string]string{
		// CI systems
		"with:\n  terraform_version: '~1.5'\n  tflint_version: 0.50.0\n":                 "2:~1.5",
		"matrix:\n  v: [1.6.0]\nwith:\n  tofu_version: ${{ matrix.v }}\n":                "2:tofu 1.6.0",
		"terraform:\r\n- 1.5.7\r\n- '1.9'\r\ngo:\r\n- 1.2\r\n":                           "2:1.5.7 3:1.9",
		"- name: terraformVersion\n  type: string\n  default: 1.4.0\n- value: 1.2":       "3:1.4.0",
		"tf_version:\n  description: x\n  default: 1.4.0":                                "3:1.4.0",
		"a: &v 1.3.0\nTERRAFORM_VERSION: *v\n":                                           "1:1.3.0",
		"terraform_version: ${{ inputs.v || '1.5.7' }}":                                  "1:1.5.7",
		"- uses: acme/setup-terraform@v1.2.0\n  with:\n    version: 1.5.7":               "3:1.5.7",
		"- uses: docker://hashicorp/terraform:1.5.7":                                     "1:1.5.7",
		"image: registry.example.com/terraform-images/releases/1.5:v1.7.0":               "1:1.5",
		"image: alpine/terragrunt:1.5.7":                                                 "1:1.5.7",
		"image: hashicorp/terraform@sha256:abc":                                          "1:@sha256",
		"// tfenv use 0.12.0\nsh 'tofuenv install 1.6.2'\n":                              "2:tofu 1.6.2",
		"tools { terraform 'terraform-1.5.7' }":                                          "1:1.5.7",
		"terraform_version: '>=1.0 <1.6'":                                                "1:>=1.0 <1.6",
		"terraform_version: latest\nterraform:\n  steps:\n    with:\n      version: 1.2": "",
		// Images, scripts and version managers
		"ARG V=1.5.7\nFROM hashicorp/terraform:${V}":                                       "1:1.5.7",
		"FROM ghcr.io/opentofu/opentofu:1.6":                                               "1:tofu 1.6",
		"\ufeffTF_VERSION := 1.5.7":                                                        "1:1.5.7",
		`TF_VERSION="${TF_VERSION:-1.5.7}"`:                                                "1:1.5.7",
		`$TerraformVersion = "1.5.7"`:                                                      "1:1.5.7",
		"choco install terraform --version 1.5.7":                                          "1:1.5.7",
		"apt-get install terraform=1.5.7-1":                                                "1:1.5.7",
		"unzip terraform_1.5.7_linux_amd64.zip":                                            "1:1.5.7",
		"TF_VERSION:\u00a01.5.7":                                                           "1:1.5.7",
		"tenv tf install 1.5.7":                                                            "1:1.5.7",
		"- name: hashicorp/terraform@v1.5.7":                                               "1:v1.5.7",
		"packages = [ pkgs.terraform_0_14 ];":                                              "1:0.14",
		"[[tools.terraform]]\nversion = \"1.5.7\"\n[[tools.go]]\nversion = \"1.2\"":        "2:1.5.7",
		"[download-terraform]\nversion = \"1.5.7\"":                                        "2:1.5.7",
		"<terraform.version>1.5.7</terraform.version>":                                     "1:1.5.7",
		"\"x/features/terraform:1.4.2\": {\n \"tflint\": \"0.9\",\n \"version\": \"1.5\"}": "3:1.5",
		// What is something else's, or no pin
		`"x/features/terraform:1.4.2": {}`:                           "",
		"orbs:\n  tf: circleci/terraform@1.2.0":                      "",
		"TERRAFORM_DOCS_VERSION: v0.12.0\nTF_VAR_version=1.2":        "",
		"TERRAGRUNT_VERSION=1.0.0\nMIN_TERRAFORM_VERSION=1.3.0":      "",
		`echo "This needs Terraform 1.3 or newer" # terraform 1.2.0`: "",
		`error "install terraform (version 0.13 or higher)"`:         "",
		"cd terraform/1-network; wc main.tf 1.2; printf 1.2":         "",
		"\"name\": \"my-terraform\",\n\"version\": \"1.0.0\"":        "",
		`{"format_version": "1.0", "terraform_version": "1.5.7"}`:    "",
	} {
		var got []string
		for _, entry := range Search("file", []byte(text)) {
			got = append(got, fmt.Sprintf("%d:%s%s", entry.Line, map[bool]string{true: "tofu "}[entry.IsOpenTofu], entry.Version))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAFileMayBeNamedForTheEngine(t *testing.T) {
	for name, want := range map[string]int{"TERRAFORM_VERSION": 1, ".tf-version": 1, "terraform-version.txt": 1, "VERSION": 0, ".terraform-docs-version": 0, ".tflint-version": 0} {
		if got := Search(name, []byte("1.5.7\n")); len(got) != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
