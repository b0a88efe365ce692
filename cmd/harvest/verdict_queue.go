package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

func queueCommand() *cobra.Command {
	var o tableOptions
	var limit uint
	var asJSON bool
	command := &cobra.Command{
		Use:     "queue",
		Short:   "List the facts and patterns whose verdict would teach the most",
		Long:    "WORTH is the number of rows that a verdict is expected to put right.",
		Example: "  harvest verdict queue --limit 5",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			table, err := o.readTable((*storage.Store).ReadFacts)
			if err != nil {
				return err
			}
			questions := append([]snowball.Question{}, table.Questions()...)
			if limit > 0 && limit < uint(len(questions)) {
				questions = questions[:limit]
			}
			if asJSON {
				return printJSON(command.OutOrStdout(), questions)
			}
			return printQuestions(command.OutOrStdout(), questions)
		},
	}
	o.register(command)
	command.Flags().UintVar(&limit, "limit", 20, "list `N` questions, or all for 0")
	command.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return command
}

func printQuestions(w io.Writer, questions []snowball.Question) error {
	const sentenceWidth = 80
	rows := [][]string{{"WORTH", "KIND", "QUESTION", "SENTENCE"}}
	for _, q := range questions {
		kind, about, examples := "pattern", "", q.Examples
		if q.Fact != nil {
			kind, about, examples = "fact", q.Fact.Subject+" → "+q.Fact.Object, q.Fact.Evidence
		} else if about = q.Pattern.Wording; q.Prospect {
			kind = "unused pattern"
		}
		rows = append(rows, []string{fmt.Sprintf("%.1f", q.Worth), kind, about, display.Shorten(examples[0].Sentence, sentenceWidth)})
	}
	return display.Table(w, rows)
}
