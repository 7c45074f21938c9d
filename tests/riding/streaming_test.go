package riding_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// depot changes assemblies and what players see of them at random. What the rules refuse is no part of the test.
type depot struct {
	road
	t   *rapid.T
	ids []core.VehicleID
}

const depotPlayers = 3 // the last is a direct one

func (d *depot) vehicle() core.VehicleID { return rapid.SampledFrom(d.ids).Draw(d.t, "vehicle") }

func (d *depot) player() core.PlayerID {
	return core.PlayerID(rapid.IntRange(1, depotPlayers).Draw(d.t, "player"))
}

// spot is within the stream-in radius of the origin, between the two radii, or beyond both.
func (d *depot) spot() geom.Vec {
	return rig.East(rapid.SampledFrom([]float64{0, 10, 95, 110, 130, 400}).Draw(d.t, "x"))
}

func (d *depot) change() {
	cars := d.Cars
	switch rapid.IntRange(0, 12).Draw(d.t, "change") {
	case 0, 1, 2:
		kind := rapid.SampledFrom([]physics.JointKind{physics.BallJoint, physics.FixedJoint, physics.RopeJoint}).Draw(d.t, "kind")
		_ = cars.Attach(d.vehicle(), vehicles.Attachment{Parent: d.vehicle(), Kind: kind, Hitch: core.Some(rig.North(-3)), Length: 3})
	case 3:
		_ = cars.Detach(d.vehicle())
	case 4:
		_ = cars.Teleport(d.vehicle(), vehicles.Destination{Position: d.spot()})
	case 5:
		_ = cars.Supply(d.vehicle(), rig.Standing(d.spot()))
	case 6:
		visibility := rapid.SampledFrom([]vehicles.Visibility{vehicles.ByDistance, vehicles.Always, vehicles.Never}).Draw(d.t, "visibility")
		_ = cars.SetVisibility(d.vehicle(), d.player(), visibility)
	case 7:
		_ = cars.Configure(d.vehicle(), vehicles.Settings{StreamRadius: rapid.SampledFrom([]float64{0, 20, 500}).Draw(d.t, "radius")})
	case 8:
		_ = d.World.Players().Move(d.player(), d.spot())
	case 9:
		_ = cars.Seat(d.vehicle(), d.player(), occupancy.Seat(1))
	case 10:
		i := rapid.IntRange(0, len(d.ids)-1).Draw(d.t, "replaced")
		d.OK(cars.Remove(d.ids[i]))
		d.ids[i] = d.hosted(d.spot())
	case 11:
		_ = cars.SetBucket(d.vehicle(), core.Bucket(rapid.IntRange(0, 1).Draw(d.t, "bucket")))
	case 12:
		_ = cars.SupplyOn(d.vehicle(), d.vehicle(), rig.Standing(geom.V(0, 1, 2)))
	}
}

// check is for just after a tick's packets have arrived.
func (d *depot) check() {
	for _, id := range d.ids {
		assembly, viewers := d.Cars.Assembly(id), d.Cars.Viewers(id)
		d.Equal("the viewers of a member", d.Cars.Viewers(assembly[0]), viewers)
		for _, c := range d.Clients() {
			var want []core.VehicleID
			if slices.Contains(viewers, c.ID) {
				want = slices.Sorted(slices.Values(assembly))
			}
			d.Equal(fmt.Sprint("the assembly of vehicle ", id, " for player ", c.ID), want, slices.Sorted(slices.Values(c.Assembly(id))))
		}
	}
}

func TestNoViewerEverHasPartOfAnAssembly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		streaming := motorpool.Streaming{In: 100, Out: 120, PerTick: 1, Budget: 4000}
		d := depot{t: t, road: road{rig.New(t, motorpooltest.Config{World: motorpool.Config{Streaming: streaming}, Step: rig.TickTime})}}
		d.OnEvent, d.OnUpdate = func(core.Event) {}, func(motorpool.Update) {}
		for range 6 {
			d.ids = append(d.ids, d.hosted(d.spot()))
		}
		for player := core.PlayerID(1); player < depotPlayers; player++ {
			rig.Must(d.Join(player, motorpool.Spawn{}))
		}
		d.OK(d.World.JoinDirect(depotPlayers, motorpool.Spawn{}))
		for range 25 {
			for range rapid.IntRange(0, 4).Draw(t, "changes") {
				d.change()
			}
			d.Step()
			d.Stalled = true
			d.Step()
			d.Stalled = false
			d.check()
		}
		d.Settle()
		d.check()
		for _, c := range d.Clients() {
			for v := range c.Vehicles() {
				d.Within(fmt.Sprint("how far vehicle ", v.ID, " on ", drawn(c, v.ID).On, " is drawn from where it stands"), drawn(c, v.ID).Position.Dist(d.Get(v.ID).Position), 0, 0.02)
			}
		}
	})
}

func TestThoseAboardGetAFinalPoseThatIsDueInTheTickOfAJump(t *testing.T) {
	for steps := 26; steps < 36; steps++ { // around the 500 ms after which it is at rest
		r := newRoad(t, motorpooltest.Link{})
		car := r.hosted(geom.Vec{})
		c := r.Client(1, geom.Vec{})
		r.OK(r.Cars.Seat(car, 1, 1))
		r.Run(time.Second)
		r.OK(r.Cars.Supply(car, rig.Standing(rig.East(5))))
		c.Down.Cut = true // so that its one record is lost
		for range steps {
			r.Step()
		}
		c.Down.Cut = false
		r.OK(r.Cars.SetBucket(car, 1))
		r.Settle()
	}
}

func TestHidingAMemberHidesTheAssemblyFromAllButThoseAboard(t *testing.T) {
	r := newRoad(t, motorpooltest.Link{})
	truck := r.Car(geom.Vec{})
	trailer := r.attached(vehicles.Attachment{Parent: truck})
	c := r.Client(1, geom.Vec{})
	sees := func(want []core.VehicleID) {
		t.Helper()
		r.Run(100 * time.Millisecond)
		r.Equal("the assembly", want, c.Assembly(truck))
		r.Equal("whether the trailer is in view", want != nil, c.Issued(trailer))
	}
	both := []core.VehicleID{truck, trailer}
	sees(both)
	r.OK(r.Cars.SetVisibility(truck, 1, vehicles.Always))
	r.OK(r.Cars.SetVisibility(trailer, 1, vehicles.Never))
	sees(nil)
	r.OK(r.Cars.Seat(truck, 1, 1))
	sees(both)
	r.OK(r.Cars.Eject(truck, 1))
	sees(nil)
	r.OK(r.Cars.Detach(trailer))
	r.Run(100 * time.Millisecond)
	r.Equal("what is in view", [2]bool{true, false}, [2]bool{c.Issued(truck), c.Issued(trailer)})
}

func TestAnAssemblyLargerThanAPacketArrivesInOne(t *testing.T) {
	for _, paused := range []bool{false, true} {
		r := newRoad(t, motorpooltest.Link{})
		heavy := func(id core.VehicleID) core.VehicleID {
			for i := range 8 {
				r.OK(r.Cars.SetProp(id, props.Prop{Key: fmt.Sprint("manifest", i), Value: strings.Repeat("x", 250)}))
			}
			return id
		}
		client := rig.Must(replica.New(replica.Config{Clock: r.Clock}))
		truck := heavy(r.Car(geom.Vec{}))
		r.Bare(1, motorpool.Spawn{})
		largest, sizes := 0, map[int]bool{}
		r.OnPacket = func(p motorpool.Packet) {
			largest = max(largest, len(p.Data))
			r.OK(client.Receive(p.Data))
			sizes[len(slices.Collect(client.Vehicles()))] = true
		}
		r.Run(time.Second)
		if paused {
			r.OK(r.World.Pause(1))
		}
		for range vehicles.MaxAssembly - 1 {
			heavy(r.attached(cargoOn(truck)))
		}
		r.Run(time.Second)
		r.OK(r.World.Resume(1))
		r.Run(time.Second)
		r.Within("the largest packet", float64(largest), 16<<10+1, 1<<20)
		delete(sizes, 0)
		r.Equal("the counts of vehicles after each packet", map[int]bool{1: true, vehicles.MaxAssembly: true}, sizes)
	}
}
