package dedicated

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/host/store"
)

// recordCommands are for the console alone, as they name the server's files or delete for good.
func (s *server) recordCommands() []script.HostCommand {
	commands := []script.HostCommand{
		{Name: "backup", Argument: "<file>", Help: "copy the store to a new file", Run: s.offTick(backUp)},
		{Name: "storage.list", Argument: "[resource]", Help: "count the stored records, or list a resource's", Run: s.offTick(listRecords)},
		{Name: "storage.export", Argument: "<file>", Help: "write every record to a new file, as lines of JSON", Run: s.offTick(export)},
		{Name: "storage.purge", Argument: "<resource>", Help: "delete a stopped resource's vehicles and values", Run: s.purgeResource},
		{Name: "storage.forget", Argument: "<subject>", Help: "delete an absent subject's stats and values", Run: s.purgeSubject},
	}
	for i := range commands {
		commands[i].ConsoleOnly = true
		commands[i].Run = s.withStore(commands[i].Run)
	}
	return commands
}

type commandFunc = func(argument string) (answer string, err error)

func (s *server) withStore(run commandFunc) commandFunc {
	return func(argument string) (string, error) {
		if s.store == nil {
			return "", core.ErrDisabled.Because("the server was started without -data")
		}
		return run(argument)
	}
}

// offTick runs a job on a goroutine of its own, and prints its answer when it is done. The server's stop waits for it.
func (s *server) offTick(job func(store.View, string) (string, error)) commandFunc {
	return func(argument string) (string, error) {
		view := s.store.View()
		s.jobs.Go(func() {
			answer, err := job(view, unquoted(argument))
			if err != nil {
				s.Log.Error("a command failed", "argument", argument, "error", err)
				answer = err.Error()
			}
			err = s.loop.Do(context.Background(), func(*motorpool.World) error {
				fmt.Fprintln(s.Output, answer)
				return nil
			})
			if err != nil {
				s.Log.Info("a command ended during the stop", "answer", answer)
			}
		})
		return "", nil
	}
}

func backUp(view store.View, path string) (string, error) {
	return fmt.Sprintf("backed up to %q", path), view.Backup(path)
}

func export(view store.View, path string) (string, error) {
	return fmt.Sprintf("exported to %q", path), view.Export(path)
}

func listRecords(view store.View, resource string) (string, error) {
	const maxListed = 1000
	var lines []string
	counts := map[string]int{}
	total := 0
	err := view.Records(func(record store.Record) error {
		if resource != "" && record.Resource != resource {
			return nil
		}
		total++
		group := record.Kind
		if record.Resource != "" {
			group = fmt.Sprintf("%s of %q", record.Kind, record.Resource)
		}
		counts[group]++
		if resource == "" || total > maxListed {
			return nil
		}
		line := fmt.Sprintf("%s: %q", record.Kind, record.Key)
		if record.Subject != "" {
			line += fmt.Sprintf(" for %q", record.Subject)
		}
		lines = append(lines, line)
		return nil
	})
	if resource != "" && total > maxListed {
		lines = append(lines, fmt.Sprintf("and %d more, which storage.export has", total-maxListed))
	}
	for _, group := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprint(counts[group], " ", group))
	}
	return strings.Join(append(lines, fmt.Sprint(total, " records")), "\n"), err
}

func (s *server) purgeResource(name string) (string, error) {
	name = unquoted(name)
	if slices.ContainsFunc(s.engine.Resources(), func(r script.Resource) bool { return r.Name == name }) {
		return "", script.ErrAlreadyRunning.Because("stop %s first", name)
	}
	return fmt.Sprintf("deleted %d records of %q", s.store.PurgeOwner(name), name), nil
}

func (s *server) purgeSubject(subject string) (string, error) {
	subject = unquoted(subject)
	purged, err := s.store.PurgeSubject(subject)
	return fmt.Sprintf("deleted %d records of %q", purged, subject), err
}
