package module

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

// Secrecy says whether a value is sensitive.
type Secrecy int

// The degrees, in rising order.
const (
	Public Secrecy = iota // provably not sensitive
	MaybeSecret
	Secret // known to be sensitive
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
	return slices.Contains(secretAttributes, o.Attribute) || slices.Contains(secretAttributes, o.Type()+"."+o.Attribute)
}

// SecrecyOf says whether an expression's value, or any part of it, is sensitive.
func (m *Module) SecrecyOf(e syntax.Expr) Secrecy {
	e = e.Inner()
	if !e.Exists() {
		return Public
	}
	name, _ := e.Call()
	if name == "sensitive" || m.OriginOf(e).isSecret() {
		return Secret
	}
	secrecy := Public
	if ref, ok := PathRef(e); ok {
		secrecy = m.referenceSecrecy(ref)
		for _, step := range ref.Rest {
			secrecy = max(secrecy, m.SecrecyOf(step.Computed))
		}
		return secrecy
	}
	for _, child := range e.Children() {
		secrecy = max(secrecy, m.SecrecyOf(child))
	}
	if name == "nonsensitive" { // clears the outermost mark alone
		if m.TypeOf(e).Kind == String {
			return Public
		}
		return min(secrecy, MaybeSecret)
	}
	return secrecy
}

// part narrows a literal object as far as steps select, and returns the steps left.
func part(e syntax.Expr, steps []syntax.Step) (syntax.Expr, []syntax.Step) {
	for len(steps) > 0 && steps[0].Name != "" && e.Field(steps[0].Name).Exists() {
		e, steps = e.Field(steps[0].Name), steps[1:]
	}
	return e, steps
}

func (m *Module) partSecrecy(e syntax.Expr, steps []syntax.Step) Secrecy {
	e, _ = part(e, steps)
	if !e.Exists() {
		return Public
	}
	return remember(m.secrets, e.Node, MaybeSecret, func() Secrecy { return m.SecrecyOf(e) })
}

func (m *Module) referenceSecrecy(ref Ref) Secrecy {
	switch root := ref.Root(); {
	case ref.Address == "each.value":
		if owner := m.Owner(ref.Arg.Block.Top()); owner != nil {
			secrecy := m.partSecrecy(owner.Get("for_each"), nil)
			if len(ref.Rest) > 0 {
				return min(secrecy, MaybeSecret) // the secret may be another attribute
			}
			return secrecy
		}
	case ref.isBuiltIn():
		return Public
	case root == "local":
		return m.partSecrecy(m.localValue(ref.Name()), ref.Rest)
	case root == "var":
		return m.variableSecrecy(ref)
	case root == "module":
		if m.outputSays(ref, "sensitive") {
			return Secret
		}
	default:
		return m.attributeSecrecy(ref)
	}
	return MaybeSecret
}

// variableSecrecy allows for callers that are out of sight, unless the module is
// a root. A variable is known to be sensitive only if every call makes it so.
func (m *Module) variableSecrecy(ref Ref) Secrecy {
	variable := m.Lookup(ref.Address)
	if variable == nil {
		return MaybeSecret
	}
	if variable.Get("sensitive").Is(true) {
		return Secret
	}
	var passed []Secrecy
	if m.isRoot() {
		passed = append(passed, Public)
	}
	m.EachCall(func(caller *Module, call *Decl) {
		passed = append(passed, caller.partSecrecy(call.Get(ref.Name()), ref.Rest))
	})
	switch {
	case len(passed) > 0 && slices.Min(passed) == Secret:
		return Secret
	case m.isRoot() && slices.Max(passed) == Public:
		return Public
	}
	return MaybeSecret
}

func (m *Module) attributeSecrecy(ref Ref) Secrecy {
	steps, d := ref.Attribute(), m.Lookup(ref.Address)
	if d == nil || len(steps) == 0 {
		return MaybeSecret
	}
	attribute := steps[0].Name
	if d.Type() == "terraform_data" && attribute == "output" {
		return min(m.partSecrecy(d.Get("input"), steps[1:]), MaybeSecret)
	}
	written := m.partSecrecy(d.Get(attribute), steps[1:])
	if attribute == "id" || d.Type() == "null_resource" || d.Type() == "terraform_data" {
		return written
	}
	return max(written, MaybeSecret)
}

// outputSays reports whether a local module's output sets a flag.
func (m *Module) outputSays(ref Ref, flag string) (says bool) {
	if call, steps := m.Lookup(ref.Address), ref.Attribute(); call != nil && len(steps) > 0 {
		m.withCallee(call, func(callee *Module) {
			output := callee.Lookup("output." + steps[0].Name)
			says = output != nil && output.Get(flag).Is(true)
		})
	}
	return says
}

// EphemeralIn returns the ephemeral variable, resource or output that an
// expression's value comes from, or "".
func (m *Module) EphemeralIn(e syntax.Expr) string {
	if name, _ := e.Call(); name == "ephemeralasnull" {
		return ""
	}
	ref, isRef := PathRef(e)
	switch {
	case !isRef:
	case ref.Root() == "ephemeral", ref.Address == "terraform.applying", ref.Root() == "module" && m.outputSays(ref, "ephemeral"):
		return ref.Address
	case ref.Root() == "var":
		if variable := m.Lookup(ref.Address); variable != nil && variable.Get("ephemeral").Is(true) {
			return ref.Address
		}
	case ref.Root() == "local":
		source := remember(m.derived.ephemeral, ref.Address, "", func() string { return m.EphemeralIn(m.localValue(ref.Name())) })
		if source != "" {
			return source
		}
	}
	for _, child := range e.Inner().Children() {
		if source := m.EphemeralIn(child); source != "" {
			return source
		}
	}
	return ""
}

var digestFunctions = strings.Fields("base64sha256 base64sha512 md5 sha1 sha256 sha512")

// IsDigest reports whether an expression is a call of a hash function.
func IsDigest(e syntax.Expr) bool {
	name, _ := e.Call()
	return slices.Contains(digestFunctions, name)
}

// HoldsResource reports whether a value may hold a whole resource, data source
// or module, with whatever secrets are in it.
func (m *Module) HoldsResource(e syntax.Expr) bool {
	e = e.Inner()
	return e.Exists() && remember(m.derived.holds, e.Node, false, func() bool { return m.holdsResource(e) })
}

func (m *Module) holdsResource(e syntax.Expr) bool {
	isAttribute := func(s syntax.Step) bool { return !s.Bracket }
	if ref, ok := PathRef(e); ok {
		switch owner := m.Owner(e.Arg.Block.Top()); {
		case ref.Root() == "local":
			value, rest := part(m.localValue(ref.Name()), ref.Rest)
			return !slices.ContainsFunc(rest, isAttribute) && m.HoldsResource(value)
		case ref.Address == "each.value":
			return len(ref.Rest) == 0 && owner != nil && m.HoldsResource(owner.Get("for_each"))
		}
		return ref.Root() != "var" && !ref.isBuiltIn() && len(ref.Attribute()) == 0
	}
	switch n := e.Node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		binding, bound := e.Binding()
		return bound && !binding.IsKey && len(n.Traversal) == 1 && m.HoldsResource(binding.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		return !slices.ContainsFunc(syntax.Steps(n.Traversal), isAttribute) && m.HoldsResource(e.At(n.Source))
	case *hclsyntax.SplatExpr:
		return n.Each == n.Item && m.HoldsResource(e.At(n.Source))
	case *hclsyntax.ForExpr:
		return m.HoldsResource(e.At(n.ValExpr))
	case *hclsyntax.FunctionCallExpr:
		if IsDigest(e) || n.Name == "length" || n.Name == "keys" {
			return false
		}
	}
	return slices.ContainsFunc(e.Children(), m.HoldsResource)
}
