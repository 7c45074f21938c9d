package bots

import (
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// auditsPerTick spreads the work, as all bots ask at once.
const auditsPerTick = 2

// Depot is the server's side. It belongs to the world's goroutine.
type Depot struct {
	world  *motorpool.World
	isBot  func(core.PlayerID) bool
	model  *physics.Model // nil if the ground may be anywhere
	cars   map[core.PlayerID]core.VehicleID
	audits []core.PlayerID
}

// NewDepot returns a depot that serves only the players whom isBot accepts.
// On flat ground at z = 0 the server can simulate their cars.
func NewDepot(world *motorpool.World, flat bool, isBot func(core.PlayerID) bool) (d *Depot, err error) {
	d = &Depot{world: world, isBot: isBot, cars: map[core.PlayerID]core.VehicleID{}}
	if flat {
		var car physics.Definition
		if car, err = physics.Ready("car"); err == nil {
			d.model, err = physics.Compile(car)
		}
	}
	return d, err
}

// Handle takes each of the world's events.
func (d *Depot) Handle(event core.Event) {
	switch e := event.(type) {
	case core.PlayerLeft:
		if car, lent := d.cars[e.Player]; lent {
			_ = d.world.Vehicles().Remove(car) // it may be gone
			delete(d.cars, e.Player)
		}
	case core.Custom:
		var at lot
		if decode(e.Data, tagLot, &at) {
			d.tell(e.Player, tagCar, d.lend(e.Player, at))
		} else if string(e.Data) == tagAudit && d.cars[e.Player] != 0 && !slices.Contains(d.audits, e.Player) {
			d.audits = append(d.audits, e.Player)
		}
	}
}

// lend puts a bot at its lot, with a car a short walk away.
func (d *Depot) lend(bot core.PlayerID, at lot) core.VehicleID {
	if !d.isBot(bot) || d.cars[bot] != 0 || d.world.Players().Teleport(bot, motorpool.Spawn{Position: at.Position}) != nil {
		return 0
	}
	car := vehicles.Definition{Record: "bot", Position: at.Position.Add(geom.V(10, 0, 0))}
	if at.Simulated && d.model != nil {
		car.Mode, car.Physics, car.Position.Z = vehicles.ModeServer, d.model, d.model.SpawnHeight()
	}
	d.cars[bot], _ = d.world.Vehicles().Create(car) // or 0
	return d.cars[bot]
}

// Tick answers some audits. Call it just after the world's tick.
func (d *Depot) Tick() {
	due := min(len(d.audits), auditsPerTick)
	for _, bot := range d.audits[:due] {
		for v := range d.world.Vehicles().All() {
			if _, streamed := slices.BinarySearch(d.world.Vehicles().Viewers(v.ID), bot); streamed {
				d.tell(bot, tagVehicle, factsOf(&v.State))
			}
		}
		d.tell(bot, tagPlayers, sum(d.world.Players().InView(bot)))
	}
	d.audits = d.audits[due:]
}

func (d *Depot) tell(bot core.PlayerID, tag string, value any) {
	_ = d.world.Send(bot, core.Reliable, encode(tag, value)) // the bot may have left
}
