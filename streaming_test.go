package motorpool_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestPacingAcrossTheRadiusStreamsInOnce(t *testing.T) {
	r := plainRig(t)
	r.car(east(0))
	c := r.client(1, east(360))
	for step := range 600 {
		r.ok(r.World.Players().Move(1, east(350+10*math.Cos(float64(step)/20))))
		r.Step()
	}
	events := c.Events()
	r.equal("stream-ins", 1, len(motorpooltest.Only[replica.Created](events)))
	r.equal("stream-outs", 0, len(motorpooltest.Only[replica.Removed](events)))
}

func TestRadiiHoldAlongEveryAxis(t *testing.T) {
	for _, up := range []geom.Up{geom.YUp, geom.ZUp} {
		for _, direction := range []geom.Vec{{X: 1}, {Y: -1}, {Z: 1}, geom.V(-1, 1, -1).Unit()} {
			r := newRig(t, motorpooltest.Config{World: motorpool.Config{Up: up}})
			centre := geom.V(-999_000, 999_000, 123)
			car := r.car(centre)
			c := r.client(1, centre.Add(direction.Scale(351)))
			r.client(2, centre)
			for _, stop := range []struct {
				distance float64
				sees     bool
			}{{350.1, false}, {349.9, true}, {424.9, true}, {425.1, false}, {350.1, false}, {0, true}} {
				r.ok(r.World.Players().Move(1, centre.Add(direction.Scale(stop.distance))))
				r.Run(250 * ms)
				what := fmt.Sprint("up ", up, ", ", stop.distance, " m along ", direction)
				r.equal(what+": the car", stop.sees, c.Issued(car))
				r.equal(what+": the player", stop.sees, slices.Contains(c.Players(), 2))
			}
		}
	}
}

func TestCrossingIsNoticedWithinTheLagAtAnyTickRate(t *testing.T) {
	const walkers = 40
	for _, rate := range []time.Duration{20, 30, 60, 128} {
		r, gap := plainRig(t), time.Second/rate
		car := r.car(east(0))
		distance := func(player core.PlayerID) float64 {
			return 350.5 + 0.11*float64(player) - 5*time.Duration(r.Clock.Now()).Seconds()
		}
		for player := core.PlayerID(1); player <= walkers; player++ {
			r.bare(player, motorpool.Spawn{Position: east(distance(player))})
		}
		for len(r.cars.Viewers(car)) < walkers {
			r.Clock.Advance(gap)
			viewers := r.cars.Viewers(car) // as they were until this tick
			for player := core.PlayerID(1); player <= walkers; player++ {
				if lag := (350 - distance(player)) / 5; lag > 0.202 && !slices.Contains(viewers, player) {
					t.Fatalf("at %d Hz, player %d crossed %.0f ms ago", rate, player, 1000*lag)
				}
				r.ok(r.World.Players().Move(player, east(distance(player))))
			}
			r.tick(0)
		}
	}
}

func TestJumpsAreStreamedInTheNextTick(t *testing.T) {
	for name, jump := range map[string]func(r *rig, near, parallel core.VehicleID) error{
		"the player teleports a metre": func(r *rig, _, _ core.VehicleID) error {
			return r.World.Players().Teleport(1, motorpool.Spawn{Position: east(1)})
		},
		"the car teleports a metre": func(r *rig, near, _ core.VehicleID) error {
			return r.cars.Teleport(near, vehicles.Destination{Position: east(349.5)})
		},
		"the player changes bucket": func(r *rig, _, _ core.VehicleID) error { return r.World.Players().SetBucket(1, 1) },
		"the car changes bucket":    func(r *rig, _, parallel core.VehicleID) error { return r.cars.SetBucket(parallel, 0) },
		"a new car":                 func(r *rig, _, _ core.VehicleID) error { r.car(east(349)); return nil },
	} {
		r := plainRig(t)
		near, parallel := r.car(east(350.5)), r.create(vehicles.Definition{Record: "sedan", Bucket: 1})
		r.bare(1, motorpool.Spawn{})
		r.equal(name+": before", 0, len(createdIDs(r.tick(8 * ms)[1])))
		r.ok(jump(r, near, parallel))
		r.equal(name+": after", 1, len(createdIDs(r.tick(8 * ms)[1])))
	}
}

func TestCrowdStreamsInNearestFirstOverSeveralTicks(t *testing.T) {
	r := newRig(t, motorpooltest.Config{World: motorpool.Config{Streaming: motorpool.Streaming{PerTick: 40}}})
	nearestFirst := make([]core.VehicleID, 100)
	for _, rank := range rand.New(rand.NewPCG(1, 1)).Perm(len(nearestFirst)) {
		sin, cos := math.Sincos(float64(rank))
		nearestFirst[rank] = r.car(geom.V(sin, 0, cos).Scale(3 * float64(rank)))
	}
	r.bare(1, motorpool.Spawn{})
	for want := range slices.Chunk(nearestFirst, 40) {
		r.equal("created", want, createdIDs(r.tick(tickTime)[1]))
	}
	r.equal("afterwards", mail{}, r.tick(tickTime))
}

func TestOwnVehicleStreamsInAheadOfTheCrowd(t *testing.T) {
	r := newRig(t, motorpooltest.Config{World: motorpool.Config{Streaming: motorpool.Streaming{PerTick: 1}}})
	for range 10 {
		r.car(east(0))
	}
	own := r.car(east(0))
	r.bareDriver(1, own)
	r.equal("among the first", true, slices.Contains(createdIDs(r.tick(tickTime)[1]), own))
}

func TestJoiningBetweenAChangeAndItsSendGivesOneCreate(t *testing.T) {
	r := plainRig(t)
	car := r.car(east(0))
	r.bare(1, motorpool.Spawn{})
	r.tick(tickTime) // an earlier viewer has had the old state
	r.ok(r.cars.Update(car, vehicles.Patch{SetFlags: vehicles.Locked, Health: core.Some(0.5)}))
	r.bare(2, motorpool.Spawn{})

	sent := r.tick(tickTime)
	r.equal("created", []core.VehicleID{car}, createdIDs(sent[2]))
	r.equal("state", r.get(car).State, sentOf[*wire.Create](sent[2])[0].State)
	r.equal("live changes", []wire.VehicleChange{}, sentOf[wire.VehicleChange](append(sent[2], r.tick(tickTime)[2]...)))
	r.equal("the earlier viewer's live changes", 2, len(sentOf[wire.VehicleChange](sent[1])))
}

func TestParkedCarKeepsItsPoseForAnHour(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Step: 500 * ms})
	car := r.create(vehicles.Definition{Record: "sedan", Position: geom.V(0.123456789, 1.0/3, -7e-5), Rotation: geom.Turn(geom.V(0.1, 2, 0.3))})
	before := r.get(car)
	passer := r.client(1, east(0))
	for step := range 7200 {
		r.ok(r.World.Players().Move(1, east(600*math.Sin(float64(step)/30))))
		r.Step()
	}
	r.equal("car", before, r.get(car))
	sightings := motorpooltest.Only[replica.Created](passer.Events())
	if len(sightings) < 50 {
		t.Fatalf("the car streamed in only %d times", len(sightings))
	}
	r.equal("the last sighting", sightings[0], sightings[len(sightings)-1])
}

func TestCarAtRestCostsItsViewersNothing(t *testing.T) {
	r := plainRig(t)
	r.car(east(10))
	car := r.car(east(0))
	driver, viewer := r.driver(1, car), r.client(2, east(0))
	r.Run(time.Second)
	before := driver.Down.Bytes
	r.steer(driver, car, cruise(east(0), east(20)))
	r.Run(time.Second)
	r.equal("bytes echoed to the driver", before, driver.Down.Bytes)

	viewer.Down.Cut = true // so only the reliable channel can bring the final pose
	r.steer(driver, car, cruise(east(21), geom.Vec{}))
	r.Run(time.Second)
	viewer.Down.Cut = false
	r.settle()
	before = viewer.Down.Bytes
	r.Run(10 * time.Second)
	r.equal("bytes to the viewer", before, viewer.Down.Bytes)
}

func TestMotionIsRelayedAtItsRateWhateverTheTickRate(t *testing.T) {
	for rate, want := range map[time.Duration]int{20: 20, 30: 30, 60: 30, 128: 30} {
		r := newRig(t, motorpooltest.Config{Step: time.Second / 240, Tick: time.Second / rate})
		car := r.car(east(0))
		driver, viewer := r.driver(1, car), r.client(2, east(0))
		r.steer(driver, car, cruise(east(0), east(15)))
		r.Run(5 * time.Second)
		if got := viewer.Down.Packets[core.Unreliable]; got < 5*want-5 || got > 5*want+1 {
			t.Errorf("at %d Hz a viewer got %d updates in 5 s, want %d", rate, got, 5*want)
		}
	}
}

func TestManyMovingCarsAreSplitOverPacketsThatStandAlone(t *testing.T) {
	const drivers = 60
	r := plainRig(t)
	var cars []core.VehicleID
	for i := range drivers {
		cars = append(cars, r.car(east(float64(i))))
		r.bareDriver(core.PlayerID(i+1), cars[i])
	}
	r.tick(tickTime)
	for i, car := range cars {
		r.ok(r.say(core.PlayerID(i+1), r.sample(car, moving(east(float64(i)+0.5), east(15)))))
	}
	var want, got []float64
	for i := 1; i < drivers; i++ {
		want = append(want, float64(i)+0.5)
	}
	for _, batch := range sentOf[*wire.Batch](r.tick(tickTime)[1]) {
		for _, record := range batch.Records {
			got = append(got, record.Position.X)
		}
	}
	slices.Sort(got)
	r.equal("positions", want, got)
}
