package main

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// helpTemplate puts the examples before all else but the command's one line.
const helpTemplate = `{{.Short}}.
{{if .HasExample}}
{{.Example}}
{{end}}{{with .Long}}
{{. | trimTrailingWhitespaces}}
{{end}}
{{.UsageString}}`

func arrangeHelp(root *cobra.Command) {
	root.SetHelpTemplate(helpTemplate)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), "{{if .HasExample}}", "{{if false}}", 1))
	root.SetVersionTemplate("harvest {{.Version}}\n")
	root.Version = version()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		if command.Name() == "completion" {
			command.Short, command.Long = "Write the script that lets a shell complete commands, flags and names", ""
			command.Example = "  source <(harvest completion bash)\n  harvest completion fish | source"
		}
	}
}

// group adds commands under a heading of the help.
func group(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// version is the module's, which Go makes of the tag or the commit, and that of Go.
func version() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return build.Main.Version + " " + build.GoVersion
}
