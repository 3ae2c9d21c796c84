package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/tfmend/tfmend/rewrite/propose"
	"github.com/tfmend/tfmend/rewrite/state"
)

func (a *app) state() *cobra.Command {
	return &cobra.Command{
		Use:   "state [DIR]",
		Short: "Convert a pulled state, after fix --without-moved",
		Long: `Read the output of state pull on stdin, and print it with each null_resource
that the code has moved as a terraform_data. DIR is the root module or the
Terragrunt unit, and defaults to the working directory.

It writes no file and talks to no backend. After an error it prints no state.
tfmend status gives the commands for each deployment.`,
		Example: `  terraform state pull > before.tfstate.backup
  tfmend state < before.tfstate.backup | terraform state push -`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.action(func(cmd *cobra.Command, c console, args []string) (exitCode, error) {
			if c.canAsk {
				return exitFailed, errors.New("this command reads a state on stdin. Give it the output of `state pull`")
			}
			if err := c.state(cmd.Context(), propose.Request{Paths: args, OneModule: true}); err != nil {
				return exitFailed, err
			}
			return exitDone, nil
		}),
	}
}

func (c console) state(ctx context.Context, request propose.Request) error {
	if err := unfinished(request); err != nil {
		return err
	}
	proposer, err := propose.New(ctx, request)
	if err != nil {
		return err
	}
	index := proposer.Deployments
	code := index.CodeOf(index.DeploymentIn(proposer.Tree.Roots()[0]))
	if code("") == nil {
		return fmt.Errorf("%s holds no configuration. Run this in the root module that the state belongs to, or give that as DIR", request.PathsOrDefault()[0])
	}
	pulled, err := io.ReadAll(c.in)
	if err != nil {
		return err
	}
	result, err := state.Convert(pulled, code)
	if err != nil {
		return err
	}
	// Unlike a report, a state that is cut short is an error.
	if _, err := os.Stdout.Write(result.State); err != nil {
		return err
	}
	c.err.say("Converted " + count(result.Converted, "instance") + ".")
	for _, left := range result.Left {
		c.err.warn(left.String() + " stays as it is, since tfmend sees no code that moves it.")
	}
	return nil
}
