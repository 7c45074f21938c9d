package spectators_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func issued(c *motorpooltest.Client) (ids []core.VehicleID) {
	for v := range c.Vehicles() {
		ids = append(ids, v.ID)
	}
	return ids
}

func TestAViewpointReplacesThePlayersSurroundings(t *testing.T) {
	rig.OverLinks(t, "there and back", func(r *rig.Rig) {
		players := r.World.Players()
		home := r.Car(rig.East(5))
		away := r.Create(vehicles.Definition{Record: "van", Bucket: 3, Position: rig.East(9000)})
		c := r.Client(1, geom.Vec{})
		r.OK(r.World.JoinDirect(2, motorpool.Spawn{Bucket: 3, Position: rig.East(9010)}))
		r.OK(players.SetViewpoint(1, motorpool.Viewpoint{Bucket: 3, Position: rig.East(9020)}))
		r.Settle()
		r.Equal("vehicles", []core.VehicleID{away}, issued(c))
		r.Equal("players", []core.PlayerID{1, 2}, c.Players())
		r.Equal("told", []replica.ViewpointChanged{{Away: true, Position: rig.East(9020)}}, motorpooltest.Only[replica.ViewpointChanged](c.Events()))
		r.Equal("who sees the spectator", []core.PlayerID{2}, players.InView(2))

		r.OK(r.Hurt(1, stats.Hit{Amount: 10}))
		r.OK(r.Hurt(2, stats.Hit{Amount: 20}))
		r.Settle()
		r.Equal("hits seen", 2, len(motorpooltest.Only[replica.PlayerDamaged](c.Events())))

		r.OK(players.ResetViewpoint(1))
		r.Settle()
		r.Equal("vehicles", []core.VehicleID{home}, issued(c))
		r.Equal("told", []replica.ViewpointChanged{{}}, motorpooltest.Only[replica.ViewpointChanged](c.Events()))
	})
}

func TestAViewpointFollowsUntilWhatItFollowsHasGone(t *testing.T) {
	ends := map[string]func(*rig.Rig, core.VehicleID) error{
		"removed": func(r *rig.Rig, car core.VehicleID) error { return r.Cars.Remove(car) },
		"left":    func(r *rig.Rig, _ core.VehicleID) error { return r.Leave(2) },
		"hidden":  func(r *rig.Rig, _ core.VehicleID) error { return r.World.Players().Hide(2) },
	}
	for name, end := range ends {
		t.Run(name, func(t *testing.T) {
			r := rig.Plain(t)
			players := r.World.Players()
			car, roadside := r.Car(rig.East(2000)), r.Car(rig.East(2700))
			elsewhere := r.Create(vehicles.Definition{Record: "van", Bucket: 4})
			spectator, driver := r.Client(1, geom.Vec{}), r.Driver(2, car)
			follow := motorpool.Viewpoint{Player: 2}
			if name == "removed" {
				follow = motorpool.Viewpoint{Vehicle: car}
			}
			r.OK(players.SetViewpoint(1, follow))
			r.Run(rig.TickTime)
			r.Steer(driver, car, rig.Cruise(rig.East(2000), rig.East(100)))
			r.Run(time.Second)
			r.Equal("at the start", []core.VehicleID{car}, issued(spectator))
			r.Run(3 * time.Second)
			r.Equal("further on", []core.VehicleID{car, roadside}, issued(spectator))

			driver.OnFrame = nil
			r.OK(r.Cars.Teleport(car, vehicles.Destination{Position: rig.East(10), Bucket: core.Some[core.Bucket](4)}))
			r.Run(time.Second)
			r.Equal("in the other bucket", []core.VehicleID{car, elsewhere}, issued(spectator))

			r.OK(end(r, car))
			r.Run(time.Second)
			r.Car(rig.East(30_000)) // takes the row that has become free
			r.Settle()
			stayed, away := players.Viewpoint(1)
			r.Equal("viewpoint", motorpool.Viewpoint{Bucket: 4, Position: rig.East(10)}, stayed)
			r.Equal("still away, and seeing", true, away && spectator.Issued(elsewhere))
			told := motorpooltest.Only[replica.ViewpointChanged](spectator.Events())
			r.Equal("told", []replica.ViewpointChanged{
				{Away: true, Vehicle: follow.Vehicle, Player: follow.Player, Position: rig.East(2000)}, {Away: true, Position: rig.East(10)},
			}, told)
		})
	}
}

func TestOccupantsWhoLookElsewhereKeepTheirVehicle(t *testing.T) {
	r := rig.Plain(t)
	car := r.Car(geom.Vec{})
	driver, passenger := r.Driver(1, car), r.Client(2, geom.Vec{})
	r.OK(passenger.Enter(car, 1))
	r.Steer(driver, car, rig.Cruise(geom.Vec{}, rig.East(20)))
	r.Run(time.Second)
	for id := range core.PlayerID(2) {
		r.OK(r.World.Players().SetViewpoint(id+1, motorpool.Viewpoint{Bucket: 9, Position: rig.North(50_000)}))
	}
	worst := 0.0
	passenger.OnFrame = func() {
		drawn, _ := passenger.Drawn(car)
		worst = math.Max(worst, drawn.Position.Dist(r.Get(car).Position))
	}
	r.Run(3 * time.Second)
	r.Equal("holder", core.PlayerID(1), r.Get(car).Holder)
	r.Within("the drawn car's distance from the true one", worst, 0, 20*0.35)
	driver.OnFrame, passenger.OnFrame = nil, nil
	r.OK(passenger.Exit(car))
	r.Settle()
	r.Equal("what the passenger keeps after getting out", []core.VehicleID{}, issued(passenger))
}

func TestAViewpointGivesNoReach(t *testing.T) {
	r := rig.New(t, motorpooltest.Config{World: motorpool.Config{
		Shots: shots.Config{On: true}, Vehicles: vehicles.Rules{Witnesses: vehicles.Witnesses{Range: 5000}},
	}})
	car := r.Car(rig.East(1000))
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.OK(r.World.Players().SetViewpoint(1, motorpool.Viewpoint{Vehicle: car}))
	r.Run(time.Second)
	r.Equal("in view", []core.VehicleID{car}, r.Cars.InView(1))
	as := r.World.As(1)
	r.Refused(as.Enter(car, occupancy.Driver), core.ErrTooFar)
	r.Refused(as.ReportOpening(car, vehicles.Opening{Door: vehicles.Trunk, Open: true}), core.ErrNotViewer)
	report := r.Get(car)
	report.Damage.Health = 0.5
	_, err := as.ReportDamage(car, damage.Report{Stamp: report.DamageStamp, State: report.Damage})
	r.Refused(err, core.ErrNotViewer)

	shot := wire.Shot{Ray: shots.Ray{Origin: rig.East(990), Direction: rig.East(1), Reach: 2000}, Tick: r.World.Now().Tick()}
	_, err = as.Shoot(shot)
	r.Refused(err, core.ErrTooFar)
	shot.Origin = geom.V(0, 0.5, 0)
	hit, err := as.Shoot(shot)
	r.OK(err)
	r.Equal("a shot from the body at what only the viewpoint shows", shots.Hit{}, hit)
}

func TestBadViewpointsAndHidingAreRefused(t *testing.T) {
	r := rig.Plain(t)
	players, car := r.World.Players(), r.Car(geom.Vec{})
	r.Client(1, geom.Vec{})
	r.Client(2, geom.Vec{})
	r.OK(players.Hide(2))
	r.Refused(players.SetViewpoint(9, motorpool.Viewpoint{}), core.ErrUnknownPlayer)
	r.Refused(players.SetViewpoint(1, motorpool.Viewpoint{Player: 9}), core.ErrUnknownPlayer)
	r.Refused(players.SetViewpoint(1, motorpool.Viewpoint{Player: 2}), core.ErrNotViewer)
	r.Refused(players.SetViewpoint(1, motorpool.Viewpoint{Vehicle: 9}), core.ErrUnknownVehicle)
	r.Refused(players.SetViewpoint(1, motorpool.Viewpoint{Vehicle: car, Player: 1}), core.ErrInvalid)
	r.Refused(players.SetViewpoint(1, motorpool.Viewpoint{Position: rig.East(math.NaN())}), core.ErrNotFinite)
	r.Refused(players.Hide(1, 2, 9), core.ErrUnknownPlayer)
	r.Refused(players.Show(9), core.ErrUnknownPlayer)
	_, away := players.Viewpoint(1)
	r.Equal("changed", false, away || players.HiddenFrom(1, 0))
}

// Whatever happens in whatever ticks, each replica ends up with what is around its viewpoint, and without the hidden.
func TestReplicasAgreeAfterAnyMixOfViewpointsAndHiding(t *testing.T) {
	spots := []motorpool.Spawn{{}, {Position: rig.East(10)}, {Position: rig.East(3000)}, {Bucket: 1}}
	rapid.Check(t, func(t *rapid.T) {
		r := rig.Plain(t)
		players := r.World.Players()
		var cars []core.VehicleID
		for i, spot := range spots {
			cars = append(cars, r.Create(vehicles.Definition{Record: "van", Bucket: spot.Bucket, Position: spot.Position}))
			r.Client(core.PlayerID(i+1), geom.Vec{})
		}
		for range rapid.IntRange(1, 40).Draw(t, "steps") {
			id, other := core.PlayerID(rapid.IntRange(1, 4).Draw(t, "player")), core.PlayerID(rapid.IntRange(1, 4).Draw(t, "other"))
			spot, car := rapid.SampledFrom(spots).Draw(t, "spot"), rapid.SampledFrom(cars).Draw(t, "car")
			// Refusals are part of the mix.
			actions := []func() error{
				func() error {
					return players.SetViewpoint(id, motorpool.Viewpoint{Bucket: spot.Bucket, Position: spot.Position})
				},
				func() error { return players.SetViewpoint(id, motorpool.Viewpoint{Vehicle: car}) },
				func() error { return players.SetViewpoint(id, motorpool.Viewpoint{Player: other}) },
				func() error { return players.ResetViewpoint(id) },
				func() error { return players.Hide(id, other) },
				func() error { return players.Show(id) },
				func() error { return players.Teleport(id, spot) },
				func() error { return r.Cars.Seat(car, id, occupancy.Seat(other-1)) },
				func() error {
					return r.Cars.Teleport(car, vehicles.Destination{Position: spot.Position, Bucket: core.Some(spot.Bucket)})
				},
				func() error {
					return r.Cars.Attach(car, vehicles.Attachment{Parent: cars[other-1], Kind: physics.FixedJoint})
				},
				func() error { return r.Cars.Detach(car) },
				func() error { r.Repaint(car); return nil },
				func() error { r.OK(r.Leave(id)); _, err := r.Join(id, spot); return err },
				func() error { r.Run(rig.TickTime); return nil },
				func() error { r.Run(4 * rig.TickTime); return nil },
			}
			_ = actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]()
		}
		r.Run(time.Second)
		r.OK(r.Compare())
		for _, c := range r.Clients() {
			checkSight(r, c, cars)
		}
	})
}

func checkSight(r *rig.Rig, c *motorpooltest.Client, cars []core.VehicleID) {
	players, self := r.World.Players(), r.WhereIs(c.ID)
	own := r.Cars.Assembly(self.Place.Vehicle)
	eye, away := players.Viewpoint(c.ID)
	if !away {
		eye = motorpool.Viewpoint{Bucket: self.Bucket, Position: self.Position}
	}
	near := func(bucket core.Bucket, position geom.Vec) bool {
		return bucket == eye.Bucket && position.Dist(eye.Position) < 100
	}
	for _, car := range cars {
		v := r.Get(car)
		r.Equal("has the vehicle", near(v.Bucket, v.Position) || slices.Contains(own, car), c.Issued(car))
	}
	for p := range players.All() {
		together := p.ID == c.ID || slices.Contains(own, p.Place.Vehicle)
		r.Equal("has the player", (together || near(p.Bucket, p.Position)) && !players.HiddenFrom(p.ID, c.ID), slices.Contains(c.Players(), p.ID))
	}
}
