package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

func verdictCommand() *cobra.Command {
	var o storeOptions
	var asJSON bool
	command := &cobra.Command{
		Use:     "verdict",
		Aliases: []string{"verdicts"},
		Short:   "Correct the table for good, or list your verdicts",
		Long: `A verdict shows in the next export, outranks pages and seeds, and teaches the next harvest.
With no command, this lists the verdicts given so far.`,
		Example: `  harvest verdict reject Acme
  harvest verdict correct Boeing "Arlington, Virginia"
  harvest verdict undo`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return listVerdicts(command, &o, asJSON) },
	}
	o.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	command.AddCommand(
		giveCommand(snowball.Accept, "NAME [OBJECT]", "Call a fact right", "Nokia Espoo"),
		giveCommand(snowball.Reject, "NAME [OBJECT]", "Call a fact wrong", "Nokia Helsinki"),
		giveCommand(snowball.Correct, "NAME OBJECT", "Put the right object in the place of a wrong one", `Boeing "Arlington, Virginia"`),
		giveCommand(snowball.Merge, "NAME OTHER", "Make OTHER an alias of NAME", `IBM "Big Blue"`),
		giveCommand(snowball.Split, "NAME ALIAS", "Make an alias an entity of its own", `"Apple Bank" Apple`),
		giveCommand(snowball.Trust, "PATTERN", "Say that a pattern states the relation", `"ORG based in LOC"`),
		giveCommand(snowball.Ban, "PATTERN", "Say that a pattern is no evidence", `"ORG opened in LOC"`),
		undoCommand(), queueCommand(), exportVerdictsCommand(), importVerdictsCommand())
	return command
}

func listVerdicts(command *cobra.Command, o *storeOptions, asJSON bool) error {
	catalog, err := o.catalog()
	if err != nil {
		return err
	}
	verdicts, err := o.verdicts()
	if err != nil {
		return err
	}
	described := verdict.DescribeAll(verdicts, catalog.Relations...)
	if asJSON {
		return printJSON(command.OutOrStdout(), described)
	}
	if len(described) == 0 {
		fmt.Fprintln(command.ErrOrStderr(), "No verdicts yet. Give some with 'harvest review', or see 'harvest verdict --help'.")
		return nil
	}
	rows := [][]string{{"NUMBER", "WHEN (UTC)", "RELATION", "VERDICT"}}
	for _, v := range described {
		rows = append(rows, []string{strconv.Itoa(v.Number), v.At.Format("2006-01-02 15:04"), display.OrDash(v.Relation), v.Text})
	}
	return display.Table(command.OutOrStdout(), rows)
}

func giveCommand(kind snowball.VerdictKind, operands, short, example string) *cobra.Command {
	var o tableOptions
	request := verdict.Request{Kind: kind}
	most := len(strings.Fields(operands))
	command := &cobra.Command{
		Use:     string(kind) + " " + operands,
		Short:   short,
		Example: fmt.Sprintf("  harvest verdict %s %s", kind, example),
		Args:    quotedArgs(most-strings.Count(operands, "["), most),
		RunE: func(command *cobra.Command, args []string) error {
			switch args = append(args, ""); kind {
			case snowball.Trust, snowball.Ban:
				request.Pattern = args[0]
			case snowball.Merge, snowball.Split:
				request.Subject, request.Other = args[0], args[1]
			default:
				request.Subject, request.Object = args[0], args[1]
			}
			return give(command.ErrOrStderr(), &o, request)
		},
		ValidArgsFunction: o.completeNames,
	}
	o.register(command)
	command.Flags().BoolVar(&request.New, "new", false, "allow what the table does not have")
	switch kind {
	case snowball.Correct:
		command.Flags().StringVar(&request.Was, "was", "", "the wrong `OBJECT`, if the subject has several")
	case snowball.Trust, snowball.Ban:
		command.ValidArgsFunction = o.completePatterns
	}
	return command
}

// quotedArgs is cobra.RangeArgs, with the likely cause of too many.
func quotedArgs(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) > most {
			return fmt.Errorf("%d arguments are too many; put quotes around what has spaces", len(args))
		} else if len(args) < least {
			return fmt.Errorf("usage: %s", strings.TrimSuffix(command.UseLine(), " [flags]"))
		}
		return nil
	}
}

func give(log io.Writer, o *tableOptions, request verdict.Request) error {
	table, err := o.readTable(looking(request.Subject, request.Other))
	if err != nil {
		return err
	}
	v, err := request.Resolve(table)
	if errors.Is(err, verdict.ErrUnknown) {
		return usagef("%w; check the spelling, or give the verdict anyway with --new", err)
	} else if err != nil {
		return usageError{err}
	}
	return o.amend(log, func(store *storage.Store) error {
		given, err := store.Give(v)
		if err == nil {
			fmt.Fprintf(log, "Verdict %d: %s\n", given[0].Number, display.Safe(verdict.Stopped(verdict.Describe(v, &table.Summary))))
		}
		return err
	})
}

// amend changes the verdicts, and then the CSV file of the settings.
func (o *storeOptions) amend(log io.Writer, change func(*storage.Store) error) error {
	store, c, err := o.open()
	if err != nil {
		return err
	}
	if err := change(store); err != nil {
		return err
	}
	files, err := cycle.RewriteFiles(c, store)
	display.Wrote(log, files)
	return err
}

func undoCommand() *cobra.Command {
	var o storeOptions
	command := &cobra.Command{
		Use:     "undo [NUMBER]",
		Short:   "Take back the last verdict, or the one with that number",
		Example: "  harvest verdict undo\n  harvest verdict undo 12",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			number, err := strconv.Atoi(append(args, "0")[0])
			if err != nil || len(args) > 0 && number < 1 {
				return usagef("%q is not the number of a verdict; 'harvest verdict' lists them", args[0])
			}
			return o.amend(command.ErrOrStderr(), func(store *storage.Store) error { return undo(command.ErrOrStderr(), store, number) })
		},
	}
	o.register(command)
	return command
}

func undo(log io.Writer, store *storage.Store, number int) error {
	undone, err := store.Undo(number)
	if errors.Is(err, storage.ErrNoVerdict) {
		return usagef("%w; 'harvest verdict' lists them", err)
	} else if err != nil {
		return err
	}
	catalog, _, err := store.Read(nil)
	described := verdict.DescribeAll(snowball.Verdicts{undone}, catalog.Relations...)[0]
	fmt.Fprintf(log, "Took back verdict %d: %s\n", undone.Number, display.Safe(verdict.Stopped(described.Text)))
	if slices.ContainsFunc(catalog.Relations, undone.HasTaught) {
		fmt.Fprintln(log, verdict.Lingers)
	}
	return err
}
