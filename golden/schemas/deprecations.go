package main

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/schema"
)

// notices is the part of the engine's schemas that says what is deprecated. terraform-json drops the messages.
type notices struct {
	Providers map[string]struct {
		Provider  noticed
		Resources map[string]noticed `json:"resource_schemas"`
		Data      map[string]noticed `json:"data_source_schemas"`
	} `json:"provider_schemas"`
}

type noticed struct {
	Block struct {
		notice
		Attributes map[string]notice
		Blocks     map[string]noticed `json:"block_types"`
	}
}

type notice struct {
	Deprecated bool
	Message    string `json:"deprecation_message"`
}

// addDeprecations gives a line to each type that has any.
func (t table) addDeprecations(all notices) {
	add := func(key string, of noticed) {
		if found := deprecationsIn(of, nil); found != nil {
			t[schema.DeprecationsKey(key)], _ = json.Marshal(found)
		}
	}
	for source, provider := range all.Providers {
		add(schema.ProviderKey(path.Base(source)), provider.Provider)
		for name, s := range provider.Resources {
			add(schema.Key(addr.Resource(name, "")), s)
		}
		for name, s := range provider.Data {
			add(schema.Key(addr.Data(name, "")), s)
		}
	}
}

func deprecationsIn(s noticed, at []string) (found []schema.Deprecation) {
	if s.Block.Deprecated {
		return []schema.Deprecation{{Path: at, Message: s.Block.Message}}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Block.Attributes)) {
		if a := s.Block.Attributes[name]; a.Deprecated {
			found = append(found, schema.Deprecation{Path: append(slices.Clip(at), name), Message: a.Message})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Block.Blocks)) {
		found = append(found, deprecationsIn(s.Block.Blocks[name], append(slices.Clip(at), name))...)
	}
	return found
}
