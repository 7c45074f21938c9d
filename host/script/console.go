package script

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// CommandMessage returns what a client without Lua sends with replica.Replica.Send to run a command.
func CommandMessage(line string) []byte { return bind.CommandMessage(line) }

type consoleCommand struct {
	name, argument, help string
	run                  func(e *Engine, args []string) error
}

func consoleCommands() []consoleCommand {
	return []consoleCommand{
		{"help", "", "list the commands", (*Engine).printHelp},
		{"resources", "", "list the running resources", (*Engine).printResources},
		{"start", "<resource>", "run a resource that is stopped", func(e *Engine, args []string) error { return e.startNamed(args[0]) }},
		{"stop", "<resource>", "stop a resource and those that need it, and remove their vehicles", func(e *Engine, args []string) error { return e.Stop(args[0]) }},
		{"restart", "<resource>", "read a resource again and run it", func(e *Engine, args []string) error { return e.Restart(args[0]) }},
		{moveCommand, "<old> <new>", "give a renamed resource its stored vehicles and values, and restart it", func(e *Engine, args []string) error {
			return e.moveStored(args[0], args[1])
		}},
		{"acl.reload", "", "read the access list again", func(e *Engine, _ []string) error {
			if e.config.AccessFile == "" {
				return core.ErrDisabled.Because("the server was started without an access list")
			}
			return e.reloadAccess()
		}},
	}
}

// Console runs a line with every permission: a resource's command, the host's, or help,
// resources, start, stop, restart, storage.move or acl.reload. Answers go to [Runtime.Output].
// It returns why the line was refused, for the host to show.
func (e *Engine) Console(text string) error {
	line, err := resource.ParseLine(text)
	if err != nil || line.Raw == "" {
		return err
	}
	for _, command := range consoleCommands() {
		if command.name != line.Name {
			continue
		}
		if len(line.Args) != len(strings.Fields(command.argument)) {
			return core.ErrInvalid.Because("usage: %s", strings.TrimSpace(command.name+" "+command.argument))
		}
		return command.run(e, line.Args)
	}
	return e.run(0, "", line)
}

// Command runs a line for a player, under the access list. It is for a host
// whose players type by its own protocol; lines from a [Client] arrive through [Engine.Handle].
func (e *Engine) Command(player core.PlayerID, text string) error {
	if _, joined := e.world.Players().Get(player); !joined {
		return core.ErrUnknownPlayer
	}
	return e.runAs(player, e.subject(player), text)
}

func (e *Engine) subject(player core.PlayerID) string {
	if e.config.Subject == nil {
		return ""
	}
	return e.config.Subject(player)
}

// runAs logs a refusal without the line's arguments, which may hold a password.
func (e *Engine) runAs(player core.PlayerID, subject, text string) error {
	line, err := resource.ParseLine(text)
	err = cmp.Or(e.chargeCommand(player), err)
	if err == nil && line.Raw != "" {
		err = e.run(player, subject, line)
	}
	if err != nil {
		e.config.logger().Warn("command refused", "player", player, "subject", subject, "command", line.Name, "cause", arg.Reason(err))
	}
	return err
}

func (e *Engine) chargeCommand(player core.PlayerID) error {
	const cost, burst = 100 * time.Millisecond, 100 // so 10 commands a second
	now := e.world.Now()
	until := max(e.typedUntil[player], now).Add(cost)
	if until.Sub(now) > burst*cost {
		return core.ErrRateLimited
	}
	e.typedUntil[player] = until
	return nil
}

func (e *Engine) run(source core.PlayerID, subject string, line resource.Line) error {
	command, exists := e.group.Command(line.Name)
	if !exists {
		return e.runHostCommand(source, subject, line)
	}
	if permission := "command." + command.Name; source != 0 && command.Restricted && !e.access.Allows(subject, permission) {
		return resource.Denied(permission)
	}
	command.Run(source, line)
	e.group.Reap()
	return nil
}

// serveCommand runs a line that came from a client, and tells it of a refusal.
func (e *Engine) serveCommand(player core.PlayerID, subject, text string) {
	if err := e.runAs(player, subject, text); err != nil {
		e.tell(player, "motorpool:commandRefused", arg.Reason(err))
	}
}

func (e *Engine) tell(player core.PlayerID, event, text string) {
	message, _ := bind.EventMessage(event, []lua.Value{text})
	_ = e.world.Send(player, core.Reliable, message) // the player may have left
}

func (e *Engine) startNamed(name string) error {
	from, err := e.catalog.find(name)
	if err != nil {
		return err
	}
	return e.start(from, nil)
}

func (e *Engine) printHelp([]string) error {
	for _, command := range consoleCommands() {
		fmt.Fprintf(e.group.Output, "%-24s %s\n", command.name+" "+command.argument, command.help)
	}
	e.printHostCommands()
	for _, command := range e.group.Commands() {
		if command.Restricted {
			fmt.Fprintf(e.group.Output, "%-24s players need command.%[1]s\n", command.Name)
		} else {
			fmt.Fprintf(e.group.Output, "%-24s open to players\n", command.Name)
		}
	}
	return nil
}

func (e *Engine) printResources([]string) error {
	for _, r := range e.Resources() {
		fmt.Fprintf(e.group.Output, "%-24s %-11s %d KiB\n", r.Name, r.Version, r.Memory>>10)
	}
	return nil
}
