package bind

import (
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/playerid"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// Translator turns one side's events into those that scripts hear. The zero value is ready.
type Translator struct {
	health map[core.PlayerID][2]float64 // the last value and maximum, to tell a change of health from other changes
	peds   map[core.PlayerID]bool       // that the host has added
}

// Server translates an event of a world.
func (t *Translator) Server(world *motorpool.World, happened core.Event) []resource.Event {
	switch e := happened.(type) {
	case shots.Fired:
		return shotEvents(e)
	case core.PlayerJoined:
		health, _ := world.Stats().Health(e.Player)
		t.noteHealth(e.Player, health.Value, health.Max)
		if t.notePed(world, e.Player) {
			return nil
		}
		return fromPlayer("playerJoining", e.Player)
	case core.PlayerLeft:
		delete(t.health, e.Player)
		if t.peds[e.Player] || playerid.IsPed(e.Player) {
			delete(t.peds, e.Player)
			return nil
		}
		return fromPlayer("playerDropped", e.Player)
	case core.Custom:
		return slices.DeleteFunc(netEvents(e.Player, e.Data), isServerEvent)
	case stats.Changed:
		return t.statsChanged(e)
	case stats.PhaseChanged:
		return one("onPlayerLifeStateChanged", e.Player, e.Revision, e.Phase)
	case stats.Died:
		return died(e.Player, e.Death)
	case stats.Damaged:
		const downed = false
		return one("open77:playerDamaged", e.Victim, e.Attacker, e.Amount, e.Kind, e.Weapon, e.BodyPart, e.Health, e.MaxHealth, e.Lethal, downed)
	}
	return vehicleEvents(happened)
}

func vehicleEvents(happened core.Event) []resource.Event {
	switch e := happened.(type) {
	case vehicles.Created:
		return one("onVehicleCreated", e.Vehicle, e.Owner, e.Record)
	case vehicles.Updated:
		return one("onVehicleUpdated", e.Vehicle, e.Revision)
	case vehicles.Removed:
		return one("onVehicleRemoved", e.Vehicle, e.Reason)
	case vehicles.AuthorityChanged:
		return one("onVehicleAuthorityChanged", e.Vehicle, e.Holder, e.Epoch, e.Reason)
	case vehicles.OccupancyChanged:
		return one("onVehicleOccupancyChanged", e.Vehicle, e.Revision)
	case vehicles.DamageChanged:
		return one("onVehicleDamageChanged", e.Vehicle, e.Revision)
	case vehicles.Fell:
		return one("onVehicleFell", e.Vehicle, e.Position.X, e.Position.Y, e.Position.Z)
	case vehicles.Attached:
		return one("onVehicleAttached", e.Vehicle, e.Parent, e.Player)
	case vehicles.Detached:
		return one("onVehicleDetached", e.Vehicle, e.Parent, e.Player, e.Reason)
	case vehicles.Impact:
		return impactEvents(e)
	}
	return nil
}

// notePed reports whether one who has joined has no connection. A resource's is known by its id, as it may be gone already.
func (t *Translator) notePed(world *motorpool.World, id core.PlayerID) bool {
	if playerid.IsPed(id) {
		return true
	}
	if _, joined := world.Players().Get(id); !joined || world.Players().Connected(id) {
		return false
	}
	if t.peds == nil {
		t.peds = map[core.PlayerID]bool{}
	}
	t.peds[id] = true
	return true
}

// isServerEvent reports whether the server itself raises events of this name. Scripts often
// pass those to RegisterNetEvent out of habit, which must not let a client forge them.
func isServerEvent(e resource.Event) bool {
	return slices.Contains([]string{
		"onResourceStart", "onResourceStop", "playerJoining", "playerDropped", "onPlayerLifeStateChanged",
		"onVehicleCreated", "onVehicleUpdated", "onVehicleRemoved", "onVehicleFell",
		"onVehicleAuthorityChanged", "onVehicleOccupancyChanged", "onVehicleDamageChanged",
		"onVehicleAttached", "onVehicleDetached", "onVehicleImpact", "onPlayerRunOver", "onShotFired",
		"open77:playerStatsChanged", "open77:playerHealthChanged", "open77:playerDamaged", "open77:playerDied",
	}, e.Name)
}

// Client translates an event of a replica.
func (t *Translator) Client(happened core.Event) []resource.Event {
	switch e := happened.(type) {
	case replica.Created:
		return one("cyberm:vehicleCreated", e.ID)
	case replica.Removed:
		return one("cyberm:vehicleRemoved", e.Vehicle, e.Reason)
	case replica.AuthorityChanged:
		return one("cyberm:vehicleAuthorityChanged", e.Vehicle, e.Holder)
	case replica.SeatsChanged:
		return one("cyberm:vehicleOccupancyChanged", e.Vehicle, e.Revision)
	case replica.DamageChanged:
		return one("cyberm:vehicleDamageChanged", e.Vehicle, e.Revision)
	case replica.TuningChanged:
		return one("cyberm:vehicleTuningChanged", e.Vehicle)
	case replica.FuelChanged:
		return one("cyberm:vehicleFuelChanged", e.Vehicle)
	case replica.AppearanceChanged:
		return one("cyberm:vehicleAppearanceChanged", e.Vehicle)
	case replica.Attached:
		return one("cyberm:vehicleAttached", e.Vehicle, e.Parent, e.Initial)
	case replica.Detached:
		return one("cyberm:vehicleDetached", e.Vehicle, e.Parent, e.Reason)
	case replica.Custom:
		return netEvents(0, e.Data)
	case replica.PlayerCreated:
		t.noteHealth(e.Player, e.Stats.Health.Value, e.Stats.Health.Max)
	case replica.PlayerRemoved:
		delete(t.health, e.Player)
	case replica.StatsChanged:
		return t.statsChanged(stats.Changed{
			Player: e.Player, Health: e.Stats.Health.Value, MaxHealth: e.Stats.Health.Max,
			Stamina: e.Stats.Stamina.Value, MaxStamina: e.Stats.Stamina.Max, Revision: e.Stats.Revision, Reason: "replicated",
		})
	case replica.PhaseChanged:
		events := one("onPlayerLifeStateChanged", e.Player, e.Life.Revision, e.Life.Phase)
		if e.Life.Phase == stats.Dead && !e.Previous.IsDead() {
			events = append(events, died(e.Player, e.Life.Death)...)
		}
		return events
	case replica.Damaged:
		return one("open77:localDamaged", e.Attacker, e.Amount, e.Direction.X, e.Direction.Y, e.Direction.Z, e.BodyPart, e.Health, e.MaxHealth)
	case replica.HitConfirmed:
		return one("open77:hitConfirmed", e.Victim, e.Amount, e.BodyPart, e.Lethal)
	case replica.PlayerDamaged:
		return one("open77:playerDamaged", e.Victim, e.Attacker, e.Amount, e.BodyPart, e.Health, e.MaxHealth)
	}
	return nil
}

func one(name string, args ...any) []resource.Event { return []resource.Event{event(name, args...)} }

func died(player core.PlayerID, death stats.Death) []resource.Event {
	return one("open77:playerDied", player, death.Killer, death.Cause, death.Weapon)
}

func fromPlayer(name string, player core.PlayerID) []resource.Event {
	events := one(name, player)
	events[0].Source = arg.ID(player)
	return events
}

func (t *Translator) statsChanged(e stats.Changed) []resource.Event {
	events := one("open77:playerStatsChanged", e.Player, e.Health, e.MaxHealth, e.Stamina, e.MaxStamina, e.Revision, e.Reason)
	if t.noteHealth(e.Player, e.Health, e.MaxHealth) {
		events = append(events, event("open77:playerHealthChanged", e.Player, e.Health, e.MaxHealth))
	}
	return events
}

func (t *Translator) noteHealth(player core.PlayerID, value, maximum float64) (changed bool) {
	if t.health == nil {
		t.health = map[core.PlayerID][2]float64{}
	}
	now := [2]float64{value, maximum}
	changed, t.health[player] = t.health[player] != now, now
	return changed
}
