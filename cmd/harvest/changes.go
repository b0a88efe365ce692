package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/coref"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

type changesOptions struct {
	tableOptions
	since, format string
	json          bool
}

var changeFormats = []string{"text", "csv", "json", "jsonl"}

func changesCommand() *cobra.Command {
	var o changesOptions
	command := &cobra.Command{
		Use:   "changes [NAME]",
		Short: "List the rows that were added, moved and withdrawn",
		Long: `It lists the changes of the last harvest and of any verdicts since, or else all since a date.
With a NAME or an id, it lists the whole history of that subject.`,
		Example: "  harvest changes\n  harvest changes --since 2026-01-31 --format csv\n  harvest changes Boeing",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return runChanges(command, &o, append(args, "")[0]) },
	}
	o.register(command)
	flags := command.Flags()
	flags.StringVar(&o.since, "since", "", "list from `WHEN`: a day in UTC such as 2026-01-31, an RFC 3339 time, an age such as 7d or 12h, or all")
	flags.StringVar(&o.format, "format", "text", strings.Join(changeFormats, ", "))
	flags.BoolVar(&o.json, "json", false, "the same as --format json")
	offer(command, "format", changeFormats)
	command.ValidArgsFunction = o.completeNames
	return command
}

func runChanges(command *cobra.Command, o *changesOptions, name string) error {
	if o.format = strings.ToLower(o.format); o.json {
		o.format = "json"
	}
	if !slices.Contains(changeFormats, o.format) {
		return usagef("cannot write the format %q; use one of: %s", o.format, strings.Join(changeFormats, ", "))
	}
	since, err := parseSince(cmp.Or(o.since, "all"), time.Now())
	if err != nil {
		return err
	}
	table, err := o.readTable((*storage.Store).Read)
	if err != nil {
		return err
	}
	changes := table.ChangesSince(since)
	if name != "" {
		ids := idsOf(table, name)
		if len(ids) == 0 {
			return usagef("the table has never had %q; give a name or an id as 'harvest export' shows it", name)
		}
		changes = slices.DeleteFunc(changes, func(c snowball.Change) bool { return !ids[c.ID] })
	} else if o.since == "" {
		changes = table.LastChanges()
	}
	switch stdout := command.OutOrStdout(); {
	case o.format == "json":
		return printJSON(stdout, append([]snowball.Change{}, changes...))
	case o.format != "text":
		return export.WriteChanges(display.Guard(stdout), o.format, changes)
	case len(changes) > 0:
		return printChanges(stdout, table, changes)
	}
	fmt.Fprintln(command.ErrOrStderr(), "No changes.") // not data, so that cron has nothing to mail
	return nil
}

var age = regexp.MustCompile(`^(\d{1,5})([hdw])$`)

// parseSince reads the value of --since. Days with slashes are refused, as their order differs by country.
func parseSince(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "all") {
		return time.Time{}, nil
	}
	if match := age.FindStringSubmatch(strings.ToLower(text)); match != nil {
		count, _ := strconv.Atoi(match[1])
		if match[2] == "h" {
			return now.Add(-time.Duration(count) * time.Hour), nil
		}
		return now.AddDate(0, 0, -count*map[string]int{"d": 1, "w": 7}[match[2]]), nil
	}
	for _, layout := range []string{"2006-1-2", time.RFC3339, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05"} {
		if since, err := time.Parse(layout, text); err == nil {
			return since, nil
		}
	}
	return time.Time{}, usagef("--since is %q; write a day such as 2026-01-31, an age such as 7d or 12h, or all", text)
}

// idsOf finds the subjects that have or had a name or an id.
func idsOf(table *snowball.Table, name string) map[string]bool {
	ids, key := map[string]bool{}, coref.Key(name)
	note := func(id string, names ...string) {
		if id == name || slices.ContainsFunc(names, func(other string) bool { return coref.Key(other) == key }) {
			ids[id] = true
		}
	}
	for _, fact := range table.Facts {
		note(fact.ID, append([]string{fact.Subject}, fact.Aliases...)...)
	}
	for _, change := range table.History {
		note(change.ID, change.Subject)
	}
	return ids
}

func printChanges(w io.Writer, table *snowball.Table, changes []snowball.Change) error {
	rows := [][]string{{"WHEN (UTC)", "CHANGE", strings.ToUpper(table.Columns[0]), strings.ToUpper(table.Columns[1]), "WAS", "SOURCE"}}
	for _, c := range changes {
		if c.Reviewed {
			c.URL = "your verdict"
		}
		rows = append(rows, []string{c.At.Format("2006-01-02 15:04"), string(c.Kind), c.Subject, display.OrDash(c.Object), display.OrDash(c.Was), display.OrDash(c.URL)})
	}
	return display.Table(w, rows)
}
