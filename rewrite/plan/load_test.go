package plan

import (
	"path/filepath"
	"testing"
)

func TestLoadSaysWhatAFileIsInstead(t *testing.T) {
	const empty = `{"format_version":"1.2","planned_values":{}}`
	for content, message := range map[string]string{
		" \n":                                              "is empty",
		"PK\x03\x04\xff":                                   "binary plan",
		"Terraform will perform":                           "not a complete JSON object",
		`{"format_version":"1.2","planned`:                 "not a complete JSON object",
		`{"@level":"info"}` + "\n{}":                       "`plan -json`",
		`{"version":4,"lineage":"x"}`:                      "is a state",
		`{"format_version":"1.0","values":{}}`:             "is a state",
		`{"encrypted_data":"x"}`:                           "encrypted",
		`{"format_version":"1.0"}`:                         "not a plan",
		`{"format_version":"2.0","errored":false}`:         `version "2.0"`,
		empty + empty:                                      "file of its own",
		"[command]terraform-bin show -json\n" + empty:      "other text before the JSON",
		"10:11:12.123 INFO Downloading\n" + empty:          "other text before the JSON",
		`{"level":"info"}` + "\n" + empty:                  "other text before the JSON",
		empty + "\n::debug::Terraform exited with code 0.": "other text after the JSON",
		empty + "\n::debug::stdout: " + empty:              "other text after the JSON",
		"{init} done\n" + empty:                            "other text before the JSON",
		`{"format_version":"1.2","resource_changes":1}`:    "structure",
	} {
		_, err := Load(put(t, t.TempDir(), "before.json", content))
		wantError(t, err, "before.json", message, "show -json")
	}
	_, err := Load(filepath.Join(t.TempDir(), "absent.json"))
	wantError(t, err, "absent.json", "show -json")
}

func TestLoadTakesAByteOrderMark(t *testing.T) {
	const text = `{"format_version":"1.2","errored":true}`
	utf16 := "\xff\xfe"
	for _, r := range text {
		utf16 += string(r) + "\x00"
	}
	for _, content := range []string{text, "\ufeff" + text, utf16} {
		p, err := Load(put(t, t.TempDir(), "plan.json", content))
		must(t, err)
		wantEqual(t, "errored", p.Errored(), true)
	}
}
