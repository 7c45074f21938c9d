package dedicated

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/stats"
)

// errKicked ends the connection of a player who is kicked.
const errKicked core.Code = "kicked"

func (s *server) moderationCommands() []script.HostCommand {
	return []script.HostCommand{
		{Name: "status", Help: "show the server's figures and its players", Run: s.status},
		{Name: "kick", Argument: "<player>", Help: "drop a player, by subject or id", Run: s.kick},
		{Name: "ban", Argument: "<subject>", Help: "drop a subject, and refuse its tokens from now on", Run: s.withStore(s.ban)},
		{Name: "unban", Argument: "<subject>", Help: "lift a ban", Run: s.withStore(s.unban)},
		{Name: "bans", Help: "list the bans", Run: s.withStore(s.listBans)},
		{Name: "revive", Argument: "<player>", Help: "bring a dead player back, by subject or id", Run: s.revive},
		{Name: "quit", Help: "save and stop", Run: func(string) (string, error) {
			s.quit()
			return "", nil
		}},
	}
}

// unquoted takes a name as it is typed, or in the quotes that answers and the log put around it.
func unquoted(text string) string {
	if name, err := strconv.Unquote(text); err == nil {
		return name
	}
	return text
}

// findPlayer returns the connected player who has a subject, or else that id.
func (s *server) findPlayer(who string) (core.PlayerID, error) {
	who = unquoted(who)
	for id, conn := range s.connections {
		if who != "" && conn.Subject() == who {
			return id, nil
		}
	}
	if id, _ := strconv.ParseUint(who, 10, 64); s.connections[core.PlayerID(id)] != nil {
		return core.PlayerID(id), nil
	}
	return 0, core.ErrUnknownPlayer.Because("nobody here has the subject or the id %q; try status", who)
}

func (s *server) status(string) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "up %v, %d players, %d vehicles, %d resources; %d ticks, %d overruns, slowest %v\n",
		time.Since(s.started).Round(time.Second), len(s.connections), s.world.Vehicles().Count(), len(s.engine.Resources()),
		s.ticks, s.overruns, s.slowest.Round(time.Microsecond))
	for _, id := range slices.Sorted(maps.Keys(s.connections)) {
		conn := s.connections[id]
		player, _ := s.world.Players().Get(id)
		fmt.Fprintf(&text, "%d %q from %v, bucket %d", id, conn.Subject(), conn.RemoteAddr(), player.Bucket)
		if roundTrip, known := s.world.Players().RoundTrip(id); known {
			fmt.Fprintf(&text, ", round trip %v", roundTrip.Round(time.Millisecond))
		}
		text.WriteByte('\n')
	}
	return text.String(), nil
}

func (s *server) kick(who string) (string, error) {
	player, err := s.findPlayer(who)
	if err != nil {
		return "", err
	}
	s.hub.Kick(player, errKicked)
	return fmt.Sprintf("kicked %d %q", player, s.hub.Subject(player)), nil
}

func (s *server) ban(who string) (string, error) {
	if s.TokenKey == "" {
		return "", core.ErrDisabled.Because("without -token-key, players have no subject to ban")
	}
	subject, note := unquoted(who), ", who is not here"
	player, absent := s.findPlayer(who)
	if absent == nil {
		subject, note = s.hub.Subject(player), ""
	}
	if err := s.store.Ban(subject, time.Now()); err != nil {
		return "", err
	}
	s.hub.Kick(player, store.ErrBanned)
	return fmt.Sprintf("banned %q%s", subject, note), nil
}

func (s *server) unban(who string) (string, error) {
	subject := unquoted(who)
	if !s.store.Unban(subject) {
		return "", core.ErrUnknownPlayer.Because("%q is not banned; try bans", subject)
	}
	return fmt.Sprintf("unbanned %q", subject), nil
}

func (s *server) listBans(string) (string, error) {
	var text strings.Builder
	bans := s.store.Bans()
	fmt.Fprintf(&text, "%d bans\n", len(bans))
	for _, subject := range slices.Sorted(maps.Keys(bans)) {
		fmt.Fprintf(&text, "%q since %s\n", subject, bans[subject].Format(time.RFC3339))
	}
	return text.String(), nil
}

func (s *server) revive(who string) (string, error) {
	player, err := s.findPlayer(who)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("revived %d %q", player, s.hub.Subject(player)), s.world.Stats().Revive(player, stats.Revival{})
}
