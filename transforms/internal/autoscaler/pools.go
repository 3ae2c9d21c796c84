package autoscaler

import (
	"cmp"
	"fmt"

	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/module"
	"github.com/tfmend/tfmend/rewrite/syntax"
)

const clusterAutoscaler = "the cluster autoscaler"

// addNodePools finds the pools whose own block turns autoscaling on.
func (f *finder) addNodePools() {
	for _, r := range f.Module.Resources("azurerm_kubernetes_cluster_node_pool") {
		f.addAKSPool(r, "")
	}
	for _, r := range f.Module.Resources("azurerm_kubernetes_cluster") {
		f.addAKSPool(r, "default_node_pool[0].")
	}
	for _, r := range f.Module.Resources("google_container_node_pool") {
		f.addGKEPool(r, "")
	}
	for _, r := range f.Module.Resources("google_container_cluster") {
		for i, pool := range module.Bodies(r.Block, "node_pool") {
			if pool.Kind == "content" {
				break // from here on, the source does not show a pool's index
			}
			f.addGKEPool(r, fmt.Sprintf("node_pool[%d].", i))
		}
	}
}

func (f *finder) addAKSPool(r *module.Decl, pool string) {
	enabled := f.Flow.Definition(cmp.Or(at(r, pool+"auto_scaling_enabled"), at(r, pool+"enable_auto_scaling")))
	if enabled.Exists() && !enabled.Is(false) && !enabled.IsNull() {
		f.addPool(r, pool, !enabled.Is(true), at(r, pool+"min_count"), at(r, pool+"max_count"))
	}
}

func (f *finder) addGKEPool(r *module.Decl, pool string) {
	settings := pool + "autoscaling[0]."
	minimum := cmp.Or(at(r, settings+"min_node_count"), at(r, settings+"total_min_node_count"))
	maximum := cmp.Or(at(r, settings+"max_node_count"), at(r, settings+"total_max_node_count"))
	if maximum.Exists() {
		f.addPool(r, pool, maximum.Arg.Block.Kind == "content", minimum, maximum)
	}
}

func (f *finder) addPool(r *module.Decl, pool string, isConditional bool, minimum, maximum syntax.Expr) {
	owner := Owner{Name: clusterAutoscaler}
	if isConditional {
		owner.Doubt = conditional
	} else if minimum.Exists() && f.isFixed([]syntax.Expr{minimum, maximum}) {
		owner.Doubt = fixed
	}
	f.add(r, addr.MustParsePath(pool+"node_count"), at(r, pool+"node_count"), owner)
}
