package haulage_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// crew is a train under way, with a driver, a mate in the cab, and a passenger in the car on the trailer.
type crew struct {
	train
	driver, mate, passenger *motorpooltest.Client
}

// game drives the semi straight on in either mode. Under a lease it keeps the speed that it was handed, or gains 15 m/s.
func (c crew) game(client *motorpooltest.Client) {
	var running vehicles.State
	client.OnFrame = func() {
		v, _ := client.Vehicle(c.semi)
		if !v.Local {
			_ = client.Steer(c.semi, drive.Input{Accelerate: 0.7}, false) // refused while it is not the driver
			return
		}
		if running.Epoch != v.Epoch {
			running = v.State
		}
		const frame = 1.0 / 60
		running.Velocity = rig.North(min(running.Velocity.Z+1.5*frame, max(running.Velocity.Z, 15)))
		running.Spin = geom.Vec{}
		running.Position = running.Position.AddScaled(running.Velocity, frame)
		c.OK(client.Drive(c.semi, running.Motion))
	}
}

func newCrew(t *testing.T, mode vehicles.Mode) crew {
	c := crew{train: newTrain(rig.WithPhysics(t, rig.Tarmac, usualLink), mode)}
	c.driver, c.mate, c.passenger = c.Client(1, geom.Vec{}), c.Client(2, geom.Vec{}), c.Client(3, geom.Vec{})
	c.OK(c.driver.Enter(c.semi, occupancy.Driver))
	c.OK(c.Cars.Seat(c.semi, c.mate.ID, 1))
	c.OK(c.Cars.Seat(c.cargo, c.passenger.ID, 1))
	c.game(c.driver)
	c.game(c.mate)
	c.Run(12 * time.Second)
	return c
}

func (c crew) otherMode() vehicles.Mode {
	return vehicles.ModeClient + vehicles.ModeServer - c.Get(c.semi).Mode
}

func TestARoadTrainStaysWholeWhoeverMovesIt(t *testing.T) {
	for name, act := range map[string]func(crew){
		"an outage": func(c crew) {
			c.driver.SetLink(motorpooltest.Link{Latency: usualLink.Latency, Loss: 1})
			c.Run(2500 * time.Millisecond)
			c.driver.SetLink(usualLink)
		},
		"another driver": func(c crew) {
			c.OK(c.Cars.Eject(c.semi, c.driver.ID))
			c.OK(c.Cars.Seat(c.semi, c.mate.ID, occupancy.Driver))
			c.OK(c.Cars.Seat(c.semi, c.driver.ID, 1))
		},
		"another mode": func(c crew) { c.OK(c.Cars.SetMode(c.semi, c.otherMode())) },
		"there and back": func(c crew) {
			for range 4 {
				c.OK(c.Cars.SetMode(c.semi, c.otherMode()))
				c.Run(700 * time.Millisecond)
			}
		},
	} {
		for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
			t.Run(name+" in mode "+mode.String(), func(t *testing.T) {
				c := newCrew(t, mode)
				c.Within("the speed before", c.SpeedOf(c.semi), 10, 25)
				screens := []*screen{watch(c.driver, c.semi), watch(c.mate, c.semi), watch(c.passenger, c.semi)}
				act(c)
				c.Run(8 * time.Second)
				c.checkWhole("afterwards")
				c.Within("the last trailer's speed", c.SpeedOf(c.last), 8, 25)
				c.Equal("who is in the cab", 2, len(c.Get(c.semi).Occupants))
				c.Equal("who is in the car", []occupancy.Occupant{{Player: 3, Seat: 1}}, c.Get(c.cargo).Occupants)
				for _, s := range screens {
					c.Equal("the assembly on a screen", c.ids(), s.Assembly(c.semi))
					c.Within("the widest hitch on a screen", s.gap, 0, 0.02)
					c.Within("the worst swing on a screen", s.swing, 0, 0.03)
				}
				c.OK(c.Err())
			})
		}
	}
}

func TestARoadTrainThatIsLeftAtSpeedStopsInLine(t *testing.T) {
	c := newCrew(t, vehicles.ModeClient)
	c.OK(c.Leave(c.driver.ID))
	c.OK(c.Leave(c.mate.ID))
	c.Within("seconds to rest", c.AwaitRest(c.semi).Seconds(), 2, 20)
	c.checkWhole("at rest")
	c.Within("the last trailer's place to the side", c.Get(c.last).Position.X, -0.1, 0.1)
}

func TestARoadTrainCarriesOnAfterALoad(t *testing.T) {
	for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
		c := newCrew(t, mode)
		loaded := c.train
		loaded.Rig = onTarmac(t)
		loaded.OK(loaded.World.Load(c.World.Snapshot()))
		loaded.Run(200 * time.Millisecond)
		loaded.Within("the last trailer's speed", loaded.SpeedOf(c.last), c.SpeedOf(c.last)-2, c.SpeedOf(c.last))
		loaded.AwaitRest(c.semi)
		loaded.checkWhole("at rest")
		loaded.Equal("the impacts", 0, len(motorpooltest.Only[vehicles.Impact](loaded.Drain())))

		again := c.train
		again.Rig = onTarmac(t)
		loaded.OK(loaded.Cars.SetMode(c.semi, vehicles.ModeClient))
		again.OK(again.World.Load(loaded.World.Snapshot()))
		again.Run(time.Second)
		for _, id := range []core.VehicleID{c.semi, c.last} {
			again.Within("a parked train's move after a load", again.Get(id).Position.Dist(loaded.Get(id).Position), 0, 1e-9)
		}
	}
}
