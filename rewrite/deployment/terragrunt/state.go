package terragrunt

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// stateNames are the settings by which the backends tell one state from another.
var stateNames = strings.Fields("address bucket container_name key path prefix storage_account_name")

// choosesStateByEnvironment reports whether the file's backend names a state that the environment picks.
func (s *scope) choosesStateByEnvironment() bool {
	for _, block := range s.blocks("generate") {
		contents := block.Body.Attributes["contents"]
		if contents != nil && strings.Contains(textOf(s.partly(contents.Expr, maxDepth)), `backend "`) && s.readsEnvironment(contents.Expr, maxDepth) {
			return true
		}
	}
	config := s.setting("remote_state", "config")
	object, isLiteral := config.(*hclsyntax.ObjectConsExpr)
	if !isLiteral {
		return config != nil && s.readsEnvironment(config, maxDepth)
	}
	return slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool {
		return slices.Contains(stateNames, textOf(s.evaluate(item.KeyExpr))) && s.readsEnvironment(item.ValueExpr, maxDepth)
	})
}

func (s *scope) readsEnvironment(e hcl.Expression, depth int) bool {
	if _, calls := s.functionsIn(e)["get_env"]; calls {
		return true
	}
	return depth > 0 && slices.ContainsFunc(e.Variables(), func(traversal hcl.Traversal) bool {
		definition := s.definitionOf(traversal[:min(2, len(traversal))])
		return definition != nil && s.readsEnvironment(definition, depth-1)
	})
}
