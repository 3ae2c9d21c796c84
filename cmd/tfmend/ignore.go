package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite"
	"github.com/tfmend/tfmend/rewrite/addr"
	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/transforms"
)

func (a *app) ignore() *cobra.Command {
	var request propose.Request
	var options writeOptions
	var owner string
	cmd := &cobra.Command{
		Use:   "ignore PATTERN ATTRIBUTE... [-- PLAN-ARG...]",
		Short: "Add attributes to ignore_changes, in every module",
		Long: `Add attributes to the ignore_changes of every resource that PATTERN matches,
with the usual diff and question.

PATTERN is a type, an address within a module, or a glob of either with * and ?.
A glob takes only the resources that set the argument. With --verify, a pending
change of these attributes may vanish, and nothing else may differ.`,
		Example: `  tfmend ignore 'azurerm_*' 'tags["CreatedOn"]' --owner 'Azure Policy'
  tfmend ignore aws_instance ami user_data --in infra --verify
  tfmend ignore aws_ecs_service.api task_definition --owner 'the pipeline'`,
		Args: func(cmd *cobra.Command, args []string) error {
			own, _ := splitAtDash(cmd, args)
			return cobra.MinimumNArgs(2)(cmd, own)
		},
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			args, _ = splitAtDash(cmd, args)
			ignore, err := transforms.NewIgnore(args[0], args[1:], owner)
			if err != nil {
				return exitFailed, err
			}
			return c.ignore(cmd.Context(), request, ignore, args[0], args[1:], options)
		}),
	}
	cmd.Flags().StringVar(&owner, "owner", "", "what changes the attributes, as `TEXT` for a comment beside each")
	cmd.Flags().StringArrayVar(&request.Paths, "in", nil, "only the modules under `PATH`; may be repeated (default: the working directory)")
	scopeFlags(cmd, &request)
	yesFlag(cmd, &options.yes)
	proofFlags(cmd, &options)
	return cmd
}

func (c console) ignore(ctx context.Context, request propose.Request, ignore transforms.Ignore, pattern string, attributes []string, options writeOptions) (exitCode, error) {
	request.CustomTransform = new(ignore.Transform())
	return c.withDraft(ctx, "ignore", request, func(d draft) (exitCode, error) {
		reach := reachOf(ignore, d)
		arguments, isSound := strings.Join(attributes, " or "), !rewrite.HasProblems(d.proposal.Results())
		switch {
		case isSound && reach.taken+reach.passedOver == 0:
			return exitFailed, fmt.Errorf("no resource under %s matches %q.%s Give a type, an address within a module, or a glob of either",
				strings.Join(request.PathsOrDefault(), ", "), pattern, ignore.Hint(reach.others))
		case isSound && reach.taken == 0:
			return exitFailed, fmt.Errorf("%q matches %s, and none sets the argument of %s. Check its name, or give a type in place of the glob",
				pattern, count(reach.passedOver, "resource"), arguments)
		case reach.passedOver > 0:
			options.remark = "Passed over " + count(reach.passedOver, "resource") + " in which the argument is not set. To include one, name its type or address."
		}
		if isSound && len(d.proposal.Results()) == 0 {
			c.out.say(strings.TrimSpace("Nothing to change: it is all ignored already, or a comment keeps tfmend from it. " + options.remark))
			return exitDone, nil
		}
		return c.offer(ctx, d, options)
	})
}

// reach is what a pattern makes of the resources in a proposal's modules.
type reach struct {
	taken, passedOver int
	others            []addr.Address // those that it does not match
}

func reachOf(ignore transforms.Ignore, d draft) (found reach) {
	type block struct {
		path    string
		address addr.Address
	}
	seen := map[block]bool{} // modules may share a file
	for _, result := range d.proposal.Modules() {
		m := d.proposer.Deployments.Module(result.Dir)
		for _, resource := range m.Declared("resource") {
			if !ignore.Matches(resource) {
				found.others = append(found.others, resource)
				continue
			}
			r := m.Lookup(resource)
			if r == nil || seen[block{r.File.Path, resource}] || d.proposer.Excludes(r.File.Path) {
				continue
			}
			seen[block{r.File.Path, resource}] = true
			if len(ignore.AttributesOf(r)) > 0 {
				found.taken++
			} else {
				found.passedOver++
			}
		}
	}
	return found
}
