package schema

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/rewrite/addr"
)

func TestEveryLineCanBeFound(t *testing.T) {
	lines := slices.Collect(strings.Lines(table))
	if !slices.IsSorted(lines) {
		t.Fatal("the table is not sorted")
	}
	for _, line := range lines {
		key, text, _ := strings.Cut(line, "\t")
		if key == "versions" {
			continue
		}
		if of, isList := strings.CutPrefix(key, DeprecationsKey("")); isList {
			if Deprecations(of) == nil || read(of) == nil {
				t.Fatalf("%s cannot be read", key)
			}
			continue
		}
		if read(key) == nil || !json.Valid([]byte(text)) {
			t.Fatalf("%s cannot be read", key)
		}
		for name, nested := range read(key).Nested {
			if read(nested) == nil {
				t.Fatalf("%s lacks its block %s", key, name)
			}
		}
	}
}

func TestEveryProviderHasItsVersion(t *testing.T) {
	for line := range strings.Lines(table) {
		key, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(line, DeprecationsKey("")), "data."), "\t")
		if name, isType := strings.CutSuffix(key, ".*"); isType && Version(addr.Resource(name, "").Provider()) == "" {
			t.Fatalf("%s has no version", key)
		}
	}
}

func TestLookup(t *testing.T) {
	for path, want := range map[string]Attribute{
		"aws_instance.x ami":                            {IsKnown: true, Kind: String},
		"aws_instance.x tags key":                       {IsKnown: true, Kind: Map, OfStrings: true},
		"aws_instance.x root_block_device":              {IsKnown: true, Kind: List, IsBlock: true, IsSingle: true},
		"aws_instance.x root_block_device iops":         {IsKnown: true, Kind: Number},
		"aws_instance.x root_block_device absent":       {},
		"aws_instance.x absent":                         {},
		"azurerm_kubernetes_cluster.x kube_config host": {IsKnown: true, Kind: String, IsSensitive: true},
		"data.aws_region.x name":                        {IsKnown: true, Kind: String, IsDeprecated: true},
		"terraform_data.x input":                        {IsKnown: true},
		"data.vault_generic_secret.x data":              {IsKnown: true, IsSensitive: true},
		"data.archive_file.x output_sha":                {IsKnown: true},
		"other_type.x client_secret":                    {IsKnown: true, IsSensitive: true},
		"other_type.x name":                             {},
		"zzz.x name":                                    {},
	} {
		words := strings.Fields(path)
		address, _ := addr.Parse(words[0])
		got := Lookup(address, words[1:]...)
		if got.Nested = nil; got != want {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}
