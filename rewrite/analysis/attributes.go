package analysis

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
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

// publicAttributes are sensitive on no type of the providers in publicProviders,
// by their schemas, apart from those in secretAttributes.
var (
	publicProviders  = strings.Fields("aws azurerm google kubernetes local random time")
	publicAttributes = strings.Fields(`
	account_id arn b64_std b64_url bucket content_md5 content_sha1 content_sha256 dec display_name dns_name email endpoint
	filename fqdn function_name hex hostname ip_address key_name location name private_dns private_ip project project_id
	public_dns public_ip region repository_url resource_group_name result revision rfc3339 self_link subnet_id
	subscription_id tenant_id unix version vpc_id zone`)
)

func (s *Sensitivity) attributeLevel(ref module.Ref) Level {
	steps, d := ref.Attribute(), s.m.Lookup(ref.Address)
	// Without an index, the step may be an instance's key.
	if d == nil || len(steps) == 0 || d.Repetition() != nil && !ref.Rest[0].Bracket {
		return MaybeSensitive
	}
	return s.instanceLevel(d, steps)
}

// instanceLevel is that of what some steps read from any instance of a resource.
// An argument that was set to a sensitive value stays so.
func (s *Sensitivity) instanceLevel(d *module.Decl, steps []syntax.Step) Level {
	if len(steps) == 0 || steps[0].Name == "" {
		return MaybeSensitive
	}
	attribute := steps[0].Name
	if d.Address.Type == "terraform_data" && attribute == "output" {
		return min(s.OfPart(d.Get("input"), steps[1:]), MaybeSensitive)
	}
	written := s.OfPart(d.Get(attribute), steps[1:])
	isPublic := slices.Contains(publicProviders, d.Address.Provider()) && slices.Contains(publicAttributes, attribute) && len(d.Nested(attribute)) == 0
	ofArchive := d.Address.Type == "archive_file" && strings.HasPrefix(attribute, "output_")
	if attribute == "id" || isPublic || ofArchive || d.Address.Type == "null_resource" || d.Address.Type == "terraform_data" {
		return written
	}
	return max(written, MaybeSensitive)
}

// instancesIn returns the resource or data source of which e is all instances, or nil.
func (s *Sensitivity) instancesIn(e syntax.Expr) *module.Decl {
	if name, args := e.Call(); name == "values" && len(args) == 1 {
		e = args[0]
	}
	ref, isRef := module.PathRef(e)
	if !isRef || len(ref.Rest) > 0 || !ref.Address.IsResource() && ref.Address.Kind != addr.KindData {
		return nil
	}
	if d := s.m.Lookup(ref.Address); d != nil && d.Repetition() != nil {
		return d
	}
	return nil
}

// overInstances is the level of a splat or a loop over the instances of a resource,
// or of such a loop's variable. Only the attributes that it reads count.
func (s *Sensitivity) overInstances(e syntax.Expr) (level Level, isOne bool) {
	switch n := e.Node.(type) {
	case *hclsyntax.SplatExpr:
		each, readsAttribute := n.Each.(*hclsyntax.RelativeTraversalExpr)
		if d := s.instancesIn(e.At(n.Source)); d != nil && readsAttribute && each.Source == n.Item {
			return s.instanceLevel(d, syntax.Steps(each.Traversal)), true
		}
	case *hclsyntax.ForExpr:
		if s.instancesIn(e.At(n.CollExpr)) != nil {
			for _, child := range e.Children() {
				if child.Node != n.CollExpr {
					level = max(level, s.Of(child))
				}
			}
			return level, true
		}
	case *hclsyntax.ScopeTraversalExpr:
		if binding, bound := e.Binding(); bound && !binding.IsKey && !binding.Dynamic {
			if d := s.instancesIn(binding.Collection); d != nil {
				return s.instanceLevel(d, syntax.Steps(n.Traversal[1:])), true
			}
		}
	}
	return NotSensitive, false
}
