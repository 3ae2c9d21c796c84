package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Level says whether a value is sensitive.
type Level int

// The degrees, in rising order.
const (
	NotSensitive Level = iota // provably not sensitive
	MaybeSensitive
	Sensitive // known to be sensitive
)

// secretAttributes are sensitive wherever the common providers have them.
var secretAttributes = strings.Fields(`
	access_token admin_password administrator_login_password api_key bcrypt_hash client_secret kube_config_raw
	master_password plaintext primary_access_key primary_connection_string private_key_openssh private_key_pem
	private_key_pem_pkcs8 secondary_access_key secondary_connection_string secret_binary secret_data secret_string
	aws_db_instance.password aws_iam_access_key.secret aws_ssm_parameter.value azurerm_key_vault_secret.value
	kubernetes_secret.data kubernetes_secret_v1.data local_sensitive_file.content random_bytes.base64 random_bytes.hex
	random_password.result vault_generic_secret.data vault_kv_secret_v2.data`)

func (o Origin) isSecret() bool {
	return slices.Contains(secretAttributes, o.Attribute) || slices.Contains(secretAttributes, o.Address.Type+"."+o.Attribute)
}

// Sensitivity says which of a module's values are sensitive or ephemeral.
type Sensitivity struct {
	m   *module.Module
	set *Set

	levels    cache[hclsyntax.Expression, Level]
	ephemeral cache[addr.Address, addr.Address]
}

// Of says whether an expression's value, or any part of it, is sensitive.
func (s *Sensitivity) Of(e syntax.Expr) Level {
	e = e.Inner()
	if !e.Exists() {
		return NotSensitive
	}
	name, _ := e.Call()
	if name == "sensitive" || s.set.Flow.OriginOf(e).isSecret() {
		return Sensitive
	}
	level := NotSensitive
	if ref, ok := module.PathRef(e); ok {
		level = s.referenceLevel(ref)
		for _, step := range ref.Rest {
			level = max(level, s.Of(step.Computed))
		}
		return level
	}
	for _, child := range e.Children() {
		level = max(level, s.Of(child))
	}
	if name == "nonsensitive" { // clears the outermost mark alone
		if s.set.Types.Of(e).Kind == String {
			return NotSensitive
		}
		return min(level, MaybeSensitive)
	}
	return level
}

func (s *Sensitivity) partLevel(e syntax.Expr, steps []syntax.Step) Level {
	e, _ = selectField(e, steps)
	if !e.Exists() {
		return NotSensitive
	}
	return s.levels.get(e.Node, MaybeSensitive, func() Level { return s.Of(e) })
}

func (s *Sensitivity) referenceLevel(ref module.Ref) Level {
	switch kind := ref.Address.Kind; {
	case ref.Address == addr.EachValue:
		if owner := s.m.Owner(ref.Arg.Block.Top()); owner != nil {
			level := s.partLevel(owner.Get("for_each"), nil)
			if len(ref.Rest) > 0 {
				return min(level, MaybeSensitive) // the secret may be another attribute
			}
			return level
		}
	case kind == addr.KindBuiltIn:
		return NotSensitive
	case kind == addr.KindLocal:
		return s.partLevel(s.m.LocalValue(ref.Address.Name), ref.Rest)
	case kind == addr.KindVariable:
		return s.variableLevel(ref)
	case kind == addr.KindModule:
		if s.outputSays(ref, "sensitive") {
			return Sensitive
		}
	default:
		return s.attributeLevel(ref)
	}
	return MaybeSensitive
}

// variableLevel allows for callers that are out of sight, unless the module is
// a root. A variable is known to be sensitive only if every call makes it so.
func (s *Sensitivity) variableLevel(ref module.Ref) Level {
	variable := s.m.Lookup(ref.Address)
	if variable == nil {
		return MaybeSensitive
	}
	if variable.Get("sensitive").Is(true) {
		return Sensitive
	}
	var passed []Level
	if s.m.HasBackend() {
		passed = append(passed, NotSensitive)
	}
	for _, call := range s.set.Deployments.Calls(s.m.Dir) {
		passed = append(passed, s.set.In(call.Caller).Sensitivity.partLevel(call.Get(ref.Address.Name), ref.Rest))
	}
	switch {
	case len(passed) > 0 && slices.Min(passed) == Sensitive:
		return Sensitive
	case s.m.HasBackend() && slices.Max(passed) == NotSensitive:
		return NotSensitive
	}
	return MaybeSensitive
}

func (s *Sensitivity) attributeLevel(ref module.Ref) Level {
	steps, d := ref.Attribute(), s.m.Lookup(ref.Address)
	if d == nil || len(steps) == 0 {
		return MaybeSensitive
	}
	attribute := steps[0].Name
	if d.Address.Type == "terraform_data" && attribute == "output" {
		return min(s.partLevel(d.Get("input"), steps[1:]), MaybeSensitive)
	}
	written := s.partLevel(d.Get(attribute), steps[1:])
	if attribute == "id" || d.Address.Type == "null_resource" || d.Address.Type == "terraform_data" {
		return written
	}
	return max(written, MaybeSensitive)
}

// outputSays reports whether a local module's output sets a flag.
func (s *Sensitivity) outputSays(ref module.Ref, flag string) bool {
	callee, steps := s.set.Deployments.Callee(s.m, ref.Address), ref.Attribute()
	if callee == nil || len(steps) == 0 {
		return false
	}
	output := callee.Lookup(addr.Output(steps[0].Name))
	return output != nil && output.Get(flag).Is(true)
}

// EphemeralIn returns the ephemeral variable, resource or output that an
// expression's value comes from, if any.
func (s *Sensitivity) EphemeralIn(e syntax.Expr) addr.Address {
	if name, _ := e.Call(); name == "ephemeralasnull" {
		return addr.Address{}
	}
	ref, isRef := module.PathRef(e)
	switch {
	case !isRef:
	case ref.Address.Kind == addr.KindEphemeral, ref.Address.IsBuiltIn("terraform") && ref.Address.Name == "applying", ref.Address.Kind == addr.KindModule && s.outputSays(ref, "ephemeral"):
		return ref.Address
	case ref.Address.Kind == addr.KindVariable:
		if variable := s.m.Lookup(ref.Address); variable != nil && variable.Get("ephemeral").Is(true) {
			return ref.Address
		}
	case ref.Address.Kind == addr.KindLocal:
		source := s.ephemeral.get(ref.Address, addr.Address{}, func() addr.Address { return s.EphemeralIn(s.m.LocalValue(ref.Address.Name)) })
		if source.Exists() {
			return source
		}
	}
	for _, child := range e.Inner().Children() {
		if source := s.EphemeralIn(child); source.Exists() {
			return source
		}
	}
	return addr.Address{}
}

var digestFunctions = strings.Fields("base64sha256 base64sha512 md5 sha1 sha256 sha512")

// IsDigest reports whether an expression is a call of a hash function.
func IsDigest(e syntax.Expr) bool {
	name, _ := e.Call()
	return slices.Contains(digestFunctions, name)
}
