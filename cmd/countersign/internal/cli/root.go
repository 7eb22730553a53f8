// Package cli is the countersign command, with one file for each subcommand.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitNotPassed   = 1
	exitError       = 2
	exitInterrupted = 130
)

// errNotPassed ends a command that has already printed why, with exit status 1.
var errNotPassed = errors.New("not passed")

// Main runs the command that the process's arguments name, and returns its exit status.
// The first SIGINT or SIGTERM ends the command's context, and a second ends the process.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	switch err := newRootCommand().ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errNotPassed):
		return exitNotPassed
	case ctx.Err() != nil && isCancellation(err):
		return exitInterrupted
	default:
		fmt.Fprintln(os.Stderr, "countersign: "+printable(explain(err)))
		return exitError
	}
}

func newRootCommand() *cobra.Command {
	root := group("countersign", "Answer questions about payments, and check every answer before anyone sees it",
		newAskCommand(),
		newVerifyCommand(),
		newChatCommand(),
		newFollowCommand(),
		newRateCommand(),
		newRunCommand(),
		newTicketsCommand(),
		newComplianceCommand(),
		newEvalCommand(),
		newBenchCommand(),
		newStatsCommand(),
		newSandboxCommand(),
		newServeCommand(),
		newInitCommand(),
		newCheckCommand(),
		newCheckCoreCommand(),
		newCheckModelsCommand(),
		newAuditCommand(),
	)
	root.SilenceErrors, root.SilenceUsage = true, true
	if build, ok := debug.ReadBuildInfo(); ok {
		root.Version = version(build, commit)
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if strings.HasPrefix(err.Error(), "unknown shorthand flag") {
			return fmt.Errorf("%s; put -- before text that starts with a dash", oneLine(err.Error()))
		}
		return fmt.Errorf("%s; see '%s --help'", oneLine(err.Error()), cmd.CommandPath())
	})
	return root
}

// group returns a command that only holds others. Left to itself, cobra would answer a misspelt one with help and success.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use: name, Short: short, Args: cobra.ArbitraryArgs, SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
				return fmt.Errorf("unknown command %q; did you mean %q?", args[0], similar[0])
			}
			return fmt.Errorf("unknown command %q; see '%s --help'", args[0], cmd.CommandPath())
		},
	}
	parent.AddCommand(commands...)
	return parent
}

// oneArgument names what is missing, where cobra.ExactArgs would only count.
func oneArgument(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("'%s' takes one %s", cmd.CommandPath(), what)
		}
		return nil
	}
}
