// Package sim is the simulated players of a test: the Sim table, and the little game that each of them runs.
package sim

import (
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
)

// Step is the time of one frame, and of one tick.
const Step = 10 * time.Millisecond

// Scripts is the Lua side of one client.
type Scripts interface {
	Handle(core.Event)
	Tick()
	Command(line string) error
	Close() error
}

type player struct {
	*motorpooltest.Client
	players *Players
	scripts Scripts
	api     bind.Client

	entities map[core.VehicleID]int64
	spawned  int64
	leases   map[core.VehicleID]geom.Pose
	controls controls
	gait     core.Option[people.Pose] // how the player walks and aims; its position does not count
	actions  []action
}

// controls are what the player holds until leaving the vehicle.
type controls struct {
	velocity geom.Vec
	input    core.Option[drive.Input]
	horn     bool
}

// action is something that a test told the player to do.
type action struct {
	name    string
	vehicle core.VehicleID // that it needs in view, or 0
	since   core.Time
	try     func() error
}

func (p *player) handle(event core.Event) {
	switch e := event.(type) {
	case replica.Created:
		p.spawned++
		p.entities[e.ID] = p.spawned
	case replica.Removed:
		delete(p.entities, e.Vehicle)
		delete(p.leases, e.Vehicle)
	case replica.AuthorityChanged:
		if delete(p.leases, e.Vehicle); e.Local {
			p.leases[e.Vehicle] = e.Pose
		}
	case replica.PhaseChanged:
		if e.Player == p.ID && e.Life.Phase == stats.RevivePending {
			_ = p.Confirm() // refused only if the phase has moved on
		}
	case replica.Respawning:
		_ = p.Confirm()
	}
	p.scripts.Handle(event)
}

// frame ignores the replica's refusals of motion and input, which only say that the player is not driving.
func (p *player) frame() {
	p.scripts.Tick()
	c := &p.controls
	for _, id := range slices.Sorted(maps.Keys(p.leases)) {
		pose := p.leases[id]
		pose.Position = pose.Position.AddScaled(c.velocity, Step.Seconds())
		p.leases[id] = pose
		_ = p.Drive(id, authority.Motion{
			Pose: pose, Velocity: c.velocity, Drivetrain: authority.Drivetrain{Speed: c.velocity.Len(), OnGround: true, Horn: c.horn},
		})
	}
	if input, given := c.input.Get(); given {
		if place, _ := p.Place(); p.Steer(place.Vehicle, input, c.horn) == nil {
			input.Shift = 0 // a press counts once
			c.input = core.Some(input)
		}
	}
	p.stride()
	p.act()
}

// act does what the test has asked, in order. An action waits for news that is
// on its way, so that a test may ask for a seat in a vehicle that it has just made.
func (p *player) act() {
	for len(p.actions) > 0 {
		next := p.actions[0]
		err := next.try()
		if isEarly(err) && p.isBehind(next) {
			return
		}
		if p.actions = p.actions[1:]; err != nil {
			p.players.Logger.Warn("a simulated player could not act", "player", p.ID, "call", "Sim."+next.name, "error", err)
		}
	}
}

func isEarly(err error) bool {
	return slices.Contains([]core.Code{
		core.ErrHelloRequired, core.ErrUnknownPlayer, core.ErrUnknownVehicle, core.ErrNotSeated, core.ErrNotHolder, core.ErrNotDriver,
	}, core.CodeOf(err))
}

// isBehind reports whether the server knows something that would let an action succeed.
func (p *player) isBehind(next action) bool {
	const roundTrip, patience = 5 * Step, 5 * time.Second
	world := p.players.World
	waited := world.Now().Sub(next.since)
	truth, _ := world.Vehicles().PlaceOf(p.ID)
	known, _ := p.Place()
	driving := truth.Vehicle != 0 && truth.Seat == occupancy.Driver
	return waited < roundTrip || waited < patience &&
		(len(p.Players()) == 0 || truth != known || driving && next.vehicle == 0 || slices.Contains(world.Vehicles().Viewers(next.vehicle), p.ID))
}
