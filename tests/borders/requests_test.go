package borders_test

import (
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// answersTo drains the answers that a node has for its direct players.
func answersTo(m *member) (answers []wire.Answer) {
	for _, update := range m.Updates() {
		if answer, is := update.Message.(*wire.Answer); is {
			answers = append(answers, *answer)
		}
	}
	return answers
}

func TestARequestOverTheBorderIsAnsweredOnce(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		locked := c.north.Create(vehicles.Definition{Record: "sedan", Position: geom.V(4, 0, 3), Flags: vehicles.Locked})
		car, distant := c.north.Car(rig.North(3)), c.north.Car(rig.North(200))
		c.ok(home.World.JoinDirect(1, motorpool.Spawn{Position: rig.North(-3)}))
		c.Run(time.Second)
		c.Network = lossyLAN

		as := home.World.As(1)
		c.ok(as.ReportOpening(car, vehicles.Opening{Door: vehicles.Hood, Open: true}))
		_ = as.Enter(distant, occupancy.Driver) // a refusal may come at once, and is answered all the same
		c.ok(as.Enter(locked, occupancy.Driver))
		c.ok(as.Enter(car, 1))
		c.Run(2 * time.Second)

		c.equal("the answers", []wire.Answer{
			{Request: core.RequestEnter, Vehicle: distant, Code: core.ErrTooFar},
			{Request: core.RequestEnter, Vehicle: locked, Code: core.ErrLocked},
			{Request: core.RequestEnter, Vehicle: car},
		}, answersTo(home))
		v := c.ownerOf(car).Get(car)
		c.equal("the car", []any{vehicles.Hood, []occupancy.Occupant{{Player: 1, Seat: 1}}}, []any{v.Doors, v.Occupants})
	})
}

func TestRequestsThatMeetCrossingsAreAppliedOnceAndInOrder(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car := c.south.Car(rig.North(0))
		driver := c.seat(home, 1, car, occupancy.Driver)
		c.south.AwaitLease(driver, car)
		c.Network = lossyLAN
		var sent, got []byte
		for _, m := range c.members {
			note := m.OnEvent
			m.OnEvent = func(event core.Event) {
				if custom, is := event.(core.Custom); is {
					got = append(got, custom.Data...)
				}
				note(event)
			}
		}
		var seconds float64
		driver.OnFrame = func() {
			seconds += frame.Seconds()
			sin, cos := math.Sincos(2 * seconds)
			c.ok(driver.Drive(car, rig.Moving(rig.North(30*sin), rig.North(60*cos))))
			if seconds < 10 {
				sent = append(sent, byte(len(sent)))
				c.ok(driver.Send(core.Reliable, sent[len(sent)-1:]))
			}
		}
		c.Run(12 * time.Second)

		c.south.Within("the crossings", float64(len(raised[vehicles.Arrived](c))), 6, 9)
		c.equal("the host's messages", sent, got)
		c.equal("the holder", core.PlayerID(1), c.ownerOf(car).Get(car).Holder)
		c.equal("refusals", []core.Refused{}, raised[core.Refused](c))
	})
}

func TestATrailerOverTheBorderCanBeHitched(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car := c.north.Car(rig.North(2.5))
		trailer := c.south.Create(vehicles.Definition{Record: "trailer", Position: rig.North(-3), Settings: vehicles.Settings{FreeToHitch: true}})
		driver := c.seat(home, 1, car, occupancy.Driver)
		c.ok(driver.Hitch(trailer))
		c.settle()
		c.equal("the assembly", []core.VehicleID{car, trailer}, driver.Assembly(car))
	})
}

func TestAWitnessReportsDamageOverTheBorder(t *testing.T) {
	fromEachHome(t, func(c *cluster, home *member) {
		car := c.north.Car(rig.North(15))
		witness := c.join(home, 1, rig.North(-15))
		v, _ := witness.Vehicle(car)
		v.Damage.Health = 0.9
		c.ok(witness.ObserveDamage(car, v.Damage))
		c.settle()
		c.south.Within("the health", c.north.Get(car).Damage.Health, 0.899, 0.901)
	})
}

func TestADriverOnAnotherNodeGetsTheStateToPredictFrom(t *testing.T) {
	c := newCluster(t)
	car := c.south.Create(readyAt(c.south, "car", vehicles.ModeServer, rig.North(-500)))
	driver := c.seat(c.far, 1, car, occupancy.Driver)
	driver.OnFrame = func() { _ = driver.Steer(car, rig.FlatOut, false) } // refused until the seat has arrived
	c.Run(4 * time.Second)
	prediction, _ := driver.Prediction()
	c.south.Within("the checks of the prediction", float64(prediction.Checks), 5, 50)
	c.south.Within("the last correction", prediction.Correction, 0, 0.01)
	c.south.Within("the speed", c.south.SpeedOf(car), 10, 40)
}

func TestADirectDriverOnAnotherNodeSteersAndGetsADashboard(t *testing.T) {
	c := newCluster(t)
	car := c.south.Create(readyAt(c.south, "car", vehicles.ModeServer, rig.North(-500)))
	c.ok(c.far.World.JoinDirect(1, motorpool.Spawn{Position: rig.North(-500)}))
	c.Run(time.Second)
	c.ok(c.south.Cars.Seat(car, 1, occupancy.Driver))
	for range 180 {
		c.Step()
		c.ok(c.far.World.As(1).Steer(car, rig.FlatOut, false))
	}
	var shown float64
	for _, update := range c.far.Updates() {
		if dashboard, is := update.Message.(*wire.Dashboard); is {
			shown = dashboard.Speed
		}
	}
	c.south.Within("the speed on the dashboard", shown, max(c.south.SpeedOf(car)-2, 5), c.south.SpeedOf(car))

	c.far.Refused(c.far.World.As(1).Steer(car, drive.Input{Right: math.NaN()}, false), core.ErrNotFinite)
	c.far.Refused(c.far.World.As(1).Walk(wire.Walk{Position: rig.East(math.Inf(1))}), core.ErrNotFinite)
}

func TestTheHostSendsToAPlayerFromAnyNode(t *testing.T) {
	c := newCluster(t)
	client := c.join(c.north, 1, rig.North(-1000))
	client.Events()
	for i, m := range c.members {
		c.ok(m.World.Send(1, core.Reliable, []byte{byte(i)}))
		m.Refused(m.World.Send(2, core.Reliable, []byte{0}), core.ErrUnknownPlayer)
		c.Run(time.Second / 4)
	}
	want := []replica.Custom{{Data: []byte{0}}, {Data: []byte{1}}, {Data: []byte{2}}}
	c.equal("the messages", want, motorpooltest.Only[replica.Custom](client.Events()))
}

func TestChangingAnotherNodesPlayerIsRefusedByName(t *testing.T) {
	c := newCluster(t)
	c.join(c.north, 1, rig.North(-30))
	players := c.north.World.Players()
	for _, err := range []error{
		players.Move(1, geom.Vec{}), players.Teleport(1, motorpool.Spawn{}), players.SetBucket(1, 2), players.SetProp(1, rig.Plate("x")),
		players.Hide(1), c.north.World.Stats().SetArmour(1, 5), c.north.World.Combat().SetTeam(1, 2),
		c.north.Cars.Seat(c.north.Car(rig.North(30)), 1, 0),
		c.south.World.Pause(1), c.south.World.As(1).Exit(1),
	} {
		c.north.Refused(err, core.ErrGuest)
	}
}
