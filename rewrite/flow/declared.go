package flow

import (
	"slices"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/schema"
)

// This file has the steps back from what a block declares.

// variable has a part for each call. Where a call leaves it to its default, that part's expression is absent.
func (s *Scope) variable(address addr.Address, path Path) Source {
	d := s.Module.Lookup(address)
	if d == nil {
		return Source{Kind: Lost}
	}
	return Source{Kind: Variable, Decl: d, Rest: path, parts: func() (parts []Value) {
		for _, call := range s.Callers() {
			parts = append(parts, Value{call.Get(address.Name), call.Scope, path})
		}
		return parts
	}}
}

// instance is for a resource, a data source or a module call.
func (s *Scope) instance(address addr.Address, path Path) Source {
	d := s.Module.Lookup(address)
	isRepeated := d != nil && d.Repetition() != nil
	hasKeys := isRepeated && d.Repetition().Name == "for_each"
	if hasKeys && path.first().Kind == SplatItem {
		path = path.rest()
	}
	switch first := path.first().Kind; {
	case isRepeated && first == AllKeys:
		return Source{Kind: BuiltIn}
	case hasKeys, first == Numbered, first == SplatItem, first == AnyKey && (isRepeated || d == nil):
		path = path.rest() // Terraform 0.11 took a.id and a.0.id for the same, with or without count
	}
	for path.first().Kind == SplatItem {
		path = path.rest()
	}
	source := Source{Kind: Attribute, Decl: d}
	if path.first().Kind == Named {
		source.Name, source.Rest = path.first().Name, path.rest()
	}
	if address.Kind == addr.KindModule {
		return s.output(address, source.Name, source.Rest)
	}
	if d != nil {
		source.parts = func() []Value { return s.setting(d, source.Name, source.Rest) }
	}
	return source
}

func (s *Scope) output(call addr.Address, name string, path Path) Source {
	callee := s.Callee(call)
	if callee == nil || callee.Module.HasTwins() {
		return Source{Kind: Lost, Name: name, Rest: path}
	}
	d := callee.Module.Lookup(addr.Output(name))
	if d == nil {
		return Source{Kind: Lost, Name: name, Rest: path}
	}
	return Source{Kind: Output, Decl: d, Name: name, Rest: path, parts: func() []Value { return []Value{{d.Get("value"), callee, path}} }}
}

// setting returns the arguments that an attribute is set to or made from. Whole instances are made from all.
func (s *Scope) setting(d *module.Decl, attribute string, path Path) (parts []Value) {
	if computation := schema.ComputationOf(d.Address); slices.Contains(computation.Results, attribute) {
		attribute = computation.Copies
	}
	if value := d.Get(attribute); value.Exists() {
		return []Value{{value, s, path}}
	}
	for _, arg := range d.Arguments() {
		if name := SettingName(arg); !arg.IsStatic() && (name == attribute || attribute == "" && !module.IsMetaArgument(name)) {
			parts = append(parts, s.Value(arg.Value))
		}
	}
	return parts
}
