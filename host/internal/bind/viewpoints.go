package bind

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
)

func (s *Server) addSight(api *lua.Table) {
	players, open := s.World.Players(), s.gate()
	api.Add(
		"setViewpoint", s.gate("players.viewpoint").change(s.setViewpoint),
		"getViewpoint", open.read(func(a arg.List) lua.Value {
			from, away := players.Viewpoint(a.At(0).Player())
			position := vectorTable(from.Position).Add("bucket", int64(from.Bucket))
			return ifKnown(lua.Record("vehicle", idOrNil(from.Vehicle), "player", idOrNil(from.Player), "position", position), away)
		}),
		"setHidden", s.gate("players.hide").change(s.setHidden),
		"isHidden", open.read(func(a arg.List) lua.Value {
			player, joined := players.Get(a.At(0).Player())
			return ifKnown(players.HiddenFrom(player.ID, a.At(1).PlayerOrNobody()), joined)
		}),
		"getPing", open.read(func(a arg.List) lua.Value {
			length, known := players.RoundTrip(a.At(0).Player())
			return ifKnown(int64(length.Round(time.Millisecond)/time.Millisecond), known)
		}),
	)
}

// setViewpoint takes {vehicle}, {player} or {position}, or nil for the player's own place.
// A position beside one of the others is where that was, as getViewpoint has it.
func (s *Server) setViewpoint(a arg.List) error {
	player, to := s.joined(a.At(0)), a.At(1).Only("vehicle", "player", "position")
	if !to.Given() {
		return s.Grants.viewpoint.change(s, player.ID, false)
	}
	viewpoint := motorpool.Viewpoint{Vehicle: to.Field("vehicle").VehicleOrNone(), Player: to.Field("player").PlayerOrNobody()}
	if at := to.Field("position"); viewpoint.Vehicle == 0 && viewpoint.Player == 0 {
		viewpoint.Position, viewpoint.Bucket = at.Position(), arg.Optional(at.Field("bucket"), arg.Value.Bucket).Or(player.Bucket)
	}
	return s.Grants.viewpoint.give(s, player.ID, func() error { return s.World.Players().SetViewpoint(player.ID, viewpoint) })
}

func (s *Server) setHidden(a arg.List) error {
	player := a.At(0).Player()
	if !a.At(1).Bool() {
		return s.Grants.hidden.change(s, player, false)
	}
	var except []core.PlayerID
	for _, viewer := range a.At(2).Or(new(lua.Table)).List() {
		except = append(except, arg.Value{Raw: viewer}.Player())
	}
	return s.Grants.hidden.give(s, player, func() error { return s.World.Players().Hide(player, except...) })
}

// hidePlayers takes out of a snapshot the players who are hidden from a viewer, or for viewer 0 from anyone.
func hidePlayers(snapshot *lua.Table, players motorpool.Players, viewer core.PlayerID) {
	isHidden := func(id lua.Value) bool { return players.HiddenFrom(arg.Value{Raw: id}.Player(), viewer) }
	for i, field := range snapshot.Fields {
		if field.Key == "physicsOwner" && isHidden(field.Value) {
			snapshot.Fields[i].Value = int64(0)
		}
	}
	if occupants, isTable := snapshot.Get("occupants").(*lua.Table); isTable {
		occupants.List = slices.DeleteFunc(occupants.List, func(entry lua.Value) bool {
			occupant, isTable := entry.(*lua.Table)
			return isTable && isHidden(occupant.Get("playerId"))
		})
	}
}
