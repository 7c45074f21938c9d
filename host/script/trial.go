package script

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/stats"
)

// trial starts a new version of a resource on a copy of the world and of the stored values.
// Nothing that it does is kept, so a version that fails there has changed nothing.
type trial struct {
	live, copy *Engine
	copied     map[*resource.Instance]bool // the live resources that need no further copy
	ended      bool                        // early, with this result
	result     error
}

// errNeedsVehicles ends a trial that was begun without them.
var errNeedsVehicles = errors.New("the trial needs the vehicles")

// try returns the first error of a new version's start. It comes last in the list, after the dependencies that it adds.
// Many starts never look at a vehicle, so those are copied only for a second trial.
func (e *Engine) try(order []*manifest.Resource, old *resource.Instance) error {
	err := e.tryOnce(order, old, false)
	if errors.Is(err, errNeedsVehicles) {
		return e.tryOnce(order, old, true)
	}
	return err
}

func (e *Engine) tryOnce(order []*manifest.Resource, old *resource.Instance, withVehicles bool) error {
	t, err := newTrial(e, old)
	if err != nil {
		return fmt.Errorf("copying the players: %w", err)
	}
	defer t.copy.discard()
	if !withVehicles {
		t.copy.beforeUse = func() { t.end(errNeedsVehicles) }
		return t.run(order)
	}
	owner := t.copy.world.Owner(old.Name)
	release := owner.Reset
	if order[len(order)-1].Name != old.Name {
		release = owner.Close
	}
	if err := t.copyVehicles(release); err != nil {
		return fmt.Errorf("copying the vehicles: %w", err)
	}
	return t.run(order)
}

func (t *trial) run(order []*manifest.Resource) error {
	for _, r := range order {
		err := t.copy.launch(r)
		if t.ended {
			return t.result
		}
		if in := t.copy.find(r.Name); in != nil && in.FirstFailure() != nil {
			return Error(*in.FirstFailure())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// end stops every script of the trial, from within a call.
func (t *trial) end(result error) {
	t.ended, t.result = true, result
	t.copy.discard()
}

func newTrial(live *Engine, old *resource.Instance) (*trial, error) {
	world, err := copyPlayers(live.world, func(id core.PlayerID) bool { return !live.grants.OwnsPed(old.Name, id) })
	if err != nil {
		return nil, err
	}
	silent := Runtime{Limits: live.config.Limits, WallClock: live.config.WallClock, Logger: slog.New(slog.DiscardHandler)}
	t := &trial{live: live, copied: map[*resource.Instance]bool{old: true}}
	if t.copy, err = New(world, Config{Runtime: silent, Subject: live.config.Subject}); err != nil {
		return nil, err
	}
	t.copy.access, t.copy.values = live.access, live.values.Clone()
	t.copy.group.BeforeCall = t.copyResources
	t.copy.globals = t.standIns(live.globals)
	return t, nil
}

// copyResources starts the other resources when they are first called. A Lua state cannot be
// copied, so each starts afresh, and hears of the players as if they had just joined.
func (t *trial) copyResources(isCalled func(*resource.Instance) bool) {
	for _, in := range t.live.group.Running() {
		if t.ended || t.copied[in] || !isCalled(in) {
			continue
		}
		t.copied[in] = true
		if t.copy.launch(in.Resource) != nil {
			continue
		}
		for player := range t.copy.world.Players().All() {
			for _, joining := range t.copy.translator.Server(t.copy.world, core.PlayerJoined{Player: player.ID}) {
				t.copy.group.Find(in.Name).Deliver(joining)
			}
		}
	}
}

// standIns replaces the functions of a test, which would reach its live players. A trial that gets as far as one has passed.
func (t *trial) standIns(globals *lua.Table) *lua.Table {
	replaced := new(lua.Table)
	for _, field := range globals.Fields {
		if table, isTable := field.Value.(*lua.Table); isTable {
			replaced.Add(field.Key, t.standIns(table))
			continue
		}
		replaced.Add(field.Key, lua.Func(func([]lua.Value) ([]lua.Value, error) {
			t.end(nil)
			return nil, nil
		}))
	}
	return replaced
}

// copyVehicles adds those that outlast the release of the old version's, with their occupants and drivers.
func (t *trial) copyVehicles(release func() error) error {
	live, world := t.live.world, t.copy.world
	if err := cmp.Or(world.Load(live.Snapshot()), release()); err != nil {
		return err
	}
	for player := range live.Players().All() {
		dropEvents(world)
		vehicle, seated := live.Vehicles().Get(player.Place.Vehicle)
		if seated && world.Vehicles().Seat(vehicle.ID, player.ID, player.Place.Seat) == nil && vehicle.Holder == player.ID {
			_, _ = world.As(player.ID).Lease(vehicle.ID) // if it is refused, the copy merely has no holder
		}
	}
	dropEvents(world)
	return nil
}

// copyPlayers returns a world with the same rules and the players who stay, which is never ticked.
func copyPlayers(live *motorpool.World, stays func(core.PlayerID) bool) (*motorpool.World, error) {
	world, err := motorpool.New(live.Config())
	if err != nil {
		return nil, err
	}
	for player := range live.Players().All() {
		if !stays(player.ID) {
			continue
		}
		join := world.JoinDirect
		if !live.Players().Connected(player.ID) {
			join = world.JoinUnconnected
		}
		if err := join(player.ID, motorpool.Spawn{Bucket: player.Bucket, Position: player.Position}); err != nil {
			return nil, err
		}
		copyPerson(live.Players(), world.Players(), player.ID)
		// A world without stats refuses these.
		saved, _ := live.Players().Export(player.ID)
		_ = world.Players().Import(player.ID, saved)
		life, _ := live.Stats().Life(player.ID)
		_ = world.Stats().SetFlags(player.ID, life.Flags&^stats.FallShield, true)
		if life.Phase.IsDead() {
			life.Death.Killer = 0 // who may not have joined the copy
			_ = world.Stats().Kill(player.ID, life.Death)
		}
		dropEvents(world)
	}
	return world, nil
}

// copyPerson passes over what the copy refuses: a seated pose, which comes with the seat, and a ped's round trip.
func copyPerson(from, to motorpool.Players, id core.PlayerID) {
	pose, _ := from.Pose(id)
	_ = to.SetPose(id, pose)
	if length, known := from.RoundTrip(id); known {
		_ = to.SetRoundTrip(id, length)
	}
	if from.HiddenFrom(id, 0) {
		_ = to.Hide(id)
	}
	if viewpoint, away := from.Viewpoint(id); away {
		_ = to.SetViewpoint(id, motorpool.Viewpoint{Bucket: viewpoint.Bucket, Position: viewpoint.Position})
	}
}

func dropEvents(world *motorpool.World) {
	for event := range world.Events() {
		_ = event
	}
}
