package schema

import (
	"slices"
	"strings"

	"github.com/tfmend/tfmend/rewrite/addr"
)

// otherSecrets are sensitive in the providers that the table lacks: on any type, or on the one that is named.
var otherSecrets = strings.Fields(`
	access_token admin_password api_key client_secret plaintext private_key_pem secret_data
	vault_generic_secret.data vault_kv_secret_v2.data`)

// supplement is the little that tfmend knows about types outside the table.
func supplement(address addr.Address, name string) Attribute {
	isSecret := slices.Contains(otherSecrets, name) || slices.Contains(otherSecrets, address.Type+"."+name)
	isOfArchive := address.Type == "archive_file" && strings.HasPrefix(name, "output_")
	return Attribute{IsKnown: isSecret || isOfArchive, IsSensitive: isSecret}
}

// retyped are strings in the table that were numbers or bools in an older AWS provider, and maps that were blocks in an older Kubernetes provider.
var retyped = strings.Fields("at_rest_encryption_enabled auto_minor_version_upgrade bgp_asn deregistration_delay encrypted minimum_compression_size limits requests")

// ChangedType reports whether the type of an attribute may depend on the provider's version.
func ChangedType(name string) bool { return slices.Contains(retyped, name) }

// Computation is what a type does that only works out a result from its arguments. No schema says so.
type Computation struct {
	Results []string
	Copies  string // the argument that the results equal, or "" if they are made from all
}

var computations = map[string]Computation{
	"terraform_data":   {Results: []string{"output"}, Copies: "input"},
	"null_data_source": {Results: []string{"outputs"}, Copies: "inputs"},
	"template_file":    {Results: []string{"id", "rendered"}},
}

// ComputationOf returns how a type's results follow from its arguments, or the zero Computation.
func ComputationOf(address addr.Address) Computation { return computations[address.Type] }
