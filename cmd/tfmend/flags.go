package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/suggest"
	"github.com/tfmend/tfmend/transforms"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("use one of " + strings.Join(c.allowed, ", ") + "." + suggest.Hint(value, c.allowed))
	}
	c.value = value
	return nil
}

// complete has the shell offer words for a flag, also after a comma.
func complete(cmd *cobra.Command, flag string, words []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		for _, word := range words {
			offers = append(offers, typed[:strings.LastIndexByte(typed, ',')+1]+word)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}))
}

func engineFlag(cmd *cobra.Command, request *propose.Request) {
	cmd.Flags().StringVar(&request.Engine, "engine", "", "the `PROGRAM` that plans: terraform, tofu, or the path of either (default: inferred from the module)")
	complete(cmd, "engine", []string{"terraform", "tofu"})
}

func excludeFlag(cmd *cobra.Command, request *propose.Request) {
	cmd.Flags().StringArrayVar(&request.Exclude, "exclude", nil, "skip the files and directories that match `GLOB`")
}

// scopeFlags choose the modules.
func scopeFlags(cmd *cobra.Command, request *propose.Request) {
	engineFlag(cmd, request)
	excludeFlag(cmd, request)
	cmd.Flags().StringVar(&request.Since, "since", "", "only modules that changed since the merge base with `REF`")
}

func rulesFlag(cmd *cobra.Command, request *propose.Request) {
	cmd.Flags().StringArrayVar(&request.Rules, "rules", nil, "also read the rules in `FILE`")
}

// transformFlags choose the modules and the fixes.
func transformFlags(cmd *cobra.Command, request *propose.Request) {
	scopeFlags(cmd, request)
	rulesFlag(cmd, request)
	flags := cmd.Flags()
	flags.BoolVar(&request.OnlyNew, "new", false, "with --since, take only the findings that the change brings")
	flags.BoolVar(&request.SkipUntracked, "skip-untracked", false, "with --since, do not count the files that git does not track as part of the change")
	flags.StringVar(&request.OwnedBy, "owned-by", "", "only the findings in files that CODEOWNERS gives to `OWNER`, such as @org/team")
	flags.StringSliceVar(&request.Only, "only", nil, "run only these transforms or groups, as `NAME[,NAME]`")
	flags.StringSliceVar(&request.With, "with", nil, "also run these opt-in transforms or groups, as `NAME[,NAME]`")
	flags.StringSliceVar(&request.Skip, "skip", nil, "do not run these transforms or groups, as `NAME[,NAME]`")
	flags.BoolVar(&request.SafeOnly, "safe-only", false, "leave the fixes that are graded review")
	flags.BoolVar(&request.WithoutMoved, "without-moved", false, "for Terraform 1.4 to 1.8 and OpenTofu up to 1.9: leave a guard in place of each moved block, and convert the states with tfmend state")
	flags.StringArrayVar(&request.Keep, "keep", nil, "the list that replaces ignore_changes = all on a type or an address, as `RESOURCE=ATTR[,ATTR]`")
	for _, flag := range []string{"only", "with", "skip"} {
		complete(cmd, flag, transforms.NamesAndGroups())
	}
}

func yesFlag(cmd *cobra.Command, yes *bool) {
	cmd.Flags().BoolVarP(yes, "yes", "y", false, "write without asking")
}
