package versionfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		name    string
		manager Manager
		text    string
		want    []Entry
	}{
		{"tfenv skips comments and a byte order mark", Tfenv, "\ufeff# why\n\n 1.5.7 # old\r\n1.9.0\n", []Entry{{Version: "1.5.7"}}},
		{"tofuenv", Tofuenv, "1.8.0", []Entry{{IsOpenTofu: true, Version: "1.8.0"}}},
		{"an empty file", Tfswitch, "\n", nil},
		{"asdf takes a tool's first version", Asdf, "golang 1.22\nterraform 1.5.7 1.9.0\nterraform-docs 0.1\nopentofu 1.8.0\ntofu\n", []Entry{
			{Version: "1.5.7", Line: 2}, {IsOpenTofu: true, Version: "1.8.0", Line: 4},
		}},
		{"mise takes a list", Mise, "[tools]\nterraform = ['1.5', '1.9']\nnode = '20'\n", []Entry{{Version: "1.5"}}},
		{"mise takes a table and a backend", Mise, "[tools]\n'ubi:opentofu/opentofu[exe=tofu]' = { prefix = '1.8' }\n", []Entry{{IsOpenTofu: true, Version: "1.8"}}},
		{"tfswitch", TfswitchTOML, "product = 'opentofu'\nversion = '1.7.0'\n", []Entry{{IsOpenTofu: true, Version: "1.7.0"}}},
		{"tfswitch without a version", TfswitchTOML, "bin = 'x'\n", nil},
		{"Atlantis", Atlantis, "projects:\n- dir: ./a/\n  terraform_version: v1.5.0\n- dir: b\n- terraform_version: 1.8.0\n  terraform_distribution: opentofu\n", []Entry{
			{Version: "v1.5.0", ForDirs: "a"}, {IsOpenTofu: true, Version: "1.8.0", ForDirs: "."},
		}},
		{"UTF-16, as PowerShell writes it", Tfenv, "\xff\xfe1\x00.\x005\x00\r\x00\n\x00", []Entry{{Version: "1.5"}}},
	} {
		got, fault := c.manager.Parse("file", []byte(c.text))
		if diff := cmp.Diff(c.want, got); diff != "" || fault != nil {
			t.Errorf("%s: fault %v (-want +got):\n%s", c.name, fault, diff)
		}
	}
}

func TestMalformedFilesAreFaults(t *testing.T) {
	for manager, line := range map[Manager]int{Mise: 2, TfswitchTOML: 2, Atlantis: 0} {
		entries, fault := manager.Parse("file", []byte("a = 1\n]: [\n"))
		if entries != nil || fault == nil || fault.Path != "file" || fault.Line != line || !strings.Contains(fault.Message, "Mend it") {
			t.Errorf("manager %d: got %v and the fault %+v", manager, entries, fault)
		}
	}
}

func TestFileNames(t *testing.T) {
	for _, c := range []struct {
		name    string
		manager Manager
		variant string
	}{
		{".terraform-version", Tfenv, ""},
		{"atlantis.yml", Atlantis, ""},
		{".tfswitch.toml", TfswitchTOML, ""},
		{".mise.toml", Mise, ""},
		{".mise.prod.toml", Mise, "prod"},
		{".config/mise/config.local.toml", Mise, "local"},
		{"mise/conf.d/a.b.toml", Mise, ""},
	} {
		if manager, ok := ManagerOf(c.name); !ok || manager != c.manager || Variant(c.name) != c.variant {
			t.Errorf("%s: got the manager %d (%v) and the variant %q", c.name, manager, ok, Variant(c.name))
		}
	}
	if _, ok := ManagerOf("Cargo.toml"); ok || IsConfigDir("config") || !IsConfigDir(".config/mise") {
		t.Error("another tool's file is taken for mise's, or the reverse")
	}
}

func TestIsCI(t *testing.T) {
	for name, want := range map[string]bool{
		"/.github/workflows/a.yml": true, "/a/.gitlab-ci.yml": true, "/ci/a.yaml": true, "/a/Jenkinsfile.prod": true,
		"/a/.github/b.yml": false, "/.github/a.md": false, "/chart/values.yaml": false,
	} {
		if IsCI(name) != want {
			t.Errorf("%s: got %v", name, !want)
		}
	}
}
