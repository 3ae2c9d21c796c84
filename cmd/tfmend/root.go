package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// app holds what all commands share.
type app struct {
	color          choice
	exit           exitCode
	holdInterrupts func()
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "tfmend",
		Short: "Rewrite Terraform and OpenTofu source without changing the next plan",
		Long: `tfmend takes legacy code off the null and template providers, upgrades other
providers, repairs lifecycle rules, and runs your own rules. It shows a diff
first, and grades each fix by what it does to the next plan: safe, review or
manual. An engine is the program that plans: terraform or tofu.

It exits 1 if check has findings, if you decline, or if a proof fails, and 2 on
an error.`,
		Example: `  tfmend fix                  show the diff, ask, and write
  tfmend fix --with legacy    also migrate templates and old syntax
  tfmend diff infra           print a patch for everything under infra
  tfmend check --summary      size a migration
  tfmend explain ignore-all   read a transform's page`,
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("tfmend {{.Version}}\n")
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", fmt.Sprintf("FlagUsagesWrapped %d", newConsole("never").out.width)))
	root.SetOut(quietPipe{root.OutOrStdout()})
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun `%s --help` for usage", err, cmd.CommandPath())
	})
	a.color = choice{"auto", []string{"auto", "always", "never"}}
	root.PersistentFlags().Var(&a.color, "color", "colour the output: auto, always or never")
	complete(root, "color", a.color.allowed)
	root.AddCommand(
		a.fix(),
		a.diff(),
		a.check(),
		a.rename(),
		a.mark(),
		a.ignore(),
		a.narrow(),
		a.verify(),
		a.status(),
		a.state(),
		a.undo(),
		a.list(),
		a.explain(),
		a.testRules(),
	)
	return root
}

// action adapts a command's work to cobra, and keeps its exit code.
func (a *app) action(work func(cmd *cobra.Command, c console, args []string) (exitCode, error)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		c := newConsole(a.color.value)
		c.holdInterrupts = a.holdInterrupts
		a.exit, err = work(cmd, c, args)
		return err
	}
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(devel)"
	}
	return versionOf(info)
}

// versionOf returns the module's version, which go build makes from the git tag or commit.
// Where it has made none, the commit stands in.
func versionOf(info *debug.BuildInfo) string {
	if v := info.Main.Version; v != "" && v != "(devel)" {
		return v
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return "(devel) " + setting.Value
		}
	}
	return "(devel)"
}
