package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// hostPrefix reaches a host's command whose name a resource has taken.
const hostPrefix = "server."

// HostCommand is a restricted command written in Go. A resource's command of the same
// name comes first, so it also answers to its name after "server.". Each use is logged.
type HostCommand struct {
	Name        string // in lower case; a player needs "command." and this
	Argument    string // for the help: "<required>", "[optional]" or none
	Help        string
	ConsoleOnly bool
	// Run takes the rest of the line. A player gets each line of the answer as the net event motorpool:commandAnswered.
	Run func(argument string) (answer string, err error)
}

func (e *Engine) runHostCommand(source core.PlayerID, subject string, line resource.Line) error {
	name := strings.TrimPrefix(line.Name, hostPrefix)
	index := slices.IndexFunc(e.config.Commands, func(c HostCommand) bool { return c.Name == name && (source == 0 || !c.ConsoleOnly) })
	if index < 0 {
		return ErrUnknownCommand.Because("%q; try help", line.Name)
	}
	command := e.config.Commands[index]
	if permission := "command." + name; source != 0 && !e.access.Allows(subject, permission) {
		return resource.Denied(permission)
	}
	argument := strings.TrimSpace(strings.TrimPrefix(line.Raw, strings.Fields(line.Raw)[0]))
	if argument == "" && strings.HasPrefix(command.Argument, "<") || argument != "" && command.Argument == "" {
		return core.ErrInvalid.Because("usage: %s", strings.TrimSpace(name+" "+command.Argument))
	}
	answer, err := command.Run(argument)
	if err != nil {
		return err
	}
	e.config.logger().Info("command run", "player", source, "subject", subject, "command", name, "argument", argument)
	for text := range strings.Lines(answer) {
		text = strings.TrimSuffix(text, "\n")
		if source == 0 {
			fmt.Fprintln(e.group.Output, text)
		} else {
			e.tell(source, "motorpool:commandAnswered", text)
		}
	}
	return nil
}

func (e *Engine) printHostCommands() {
	for _, command := range e.config.Commands {
		name, help := command.Name, command.Help
		if !command.ConsoleOnly {
			help += "; players need command." + name
		}
		if _, taken := e.group.Command(name); taken {
			name = hostPrefix + name
		}
		fmt.Fprintf(e.group.Output, "%-24s %s\n", name+" "+command.Argument, help)
	}
}
