package riding_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// hitchWatch is what one client has drawn of an assembly.
type hitchWatch struct {
	client *motorpooltest.Client
	frames int
	gap    float64 // m, the widest
	swing  float64 // rad, the most between the root and its first member
}

func (w *hitchWatch) see(r road, ids []core.VehicleID) {
	c := w.client
	if !c.Issued(ids[0]) {
		for _, id := range ids {
			r.Equal("whether a member is in view without its root", false, c.Issued(id))
		}
		return
	}
	r.Equal("the assembly", ids, c.Assembly(ids[0]))
	w.frames++
	w.swing = max(w.swing, drawn(c, ids[0]).Rotation.AngleTo(drawn(c, ids[1]).Rotation))
	for _, id := range ids[1:] {
		w.gap = max(w.gap, drawnGap(c, id))
		r.Equal("the time that a member is drawn at", drawn(c, ids[0]).At, drawn(c, id).At)
	}
}

// roadTrain is a semi with a loaded trailer, which tows a vehicle on a rope.
func (r road) roadTrain(mode vehicles.Mode) []core.VehicleID {
	semi := r.Create(r.ReadyMade("semi", mode, geom.Vec{}))
	trailer := r.Create(r.ReadyMade("semitrailer", mode, rig.North(-30)))
	r.OK(r.Cars.Attach(trailer, vehicles.Attachment{Parent: semi}))
	cargo := r.attached(cargoOn(trailer))
	towed := r.attached(vehicles.Attachment{Parent: trailer, Kind: physics.RopeJoint, Length: 4})
	return []core.VehicleID{semi, trailer, cargo, towed}
}

func TestNobodyDrawsAHitchOpen(t *testing.T) {
	for name, link := range links {
		for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
			t.Run(fmt.Sprint(name, " link in ", mode, " mode"), func(t *testing.T) {
				r := road{rig.WithPhysics(t, rig.Tarmac, link)}
				ids := r.roadTrain(mode)
				semi := ids[0]
				watches := map[string]*hitchWatch{}
				watch := func(who string, c *motorpooltest.Client) { watches[who] = &hitchWatch{client: c} }
				watch("passenger", r.Client(2, geom.Vec{}))
				r.OK(r.Cars.Seat(semi, 2, 1))
				watch("passenger in the cargo", r.Client(3, geom.Vec{}))
				r.OK(r.Cars.Seat(ids[2], 3, 1))
				watch("near viewer", r.Client(4, geom.V(10, 0, 30)))
				watch("far viewer", r.Client(5, rig.East(900)))
				watch("driver", r.driveSlalom(semi, mode))

				look := func(float64) {
					for _, w := range watches {
						w.see(r, ids)
					}
				}
				r.play(4*time.Second, look)
				watch("late joiner", rig.Must(r.Join(6, motorpool.Spawn{Position: r.Get(semi).Position})))
				r.play(6*time.Second, look)
				r.Within("the speed", r.SpeedOf(semi), 5, 40)
				for who, w := range watches {
					t.Logf("%s: the widest gap is %.2g m, and the widest swing %.2f rad", who, w.gap, w.swing)
					r.Within("the frames of the "+who, float64(w.frames), 120, math.Inf(1))
					r.Within("the widest gap for the "+who, w.gap, 0, 0.02)
					r.Within("the widest swing for the "+who, w.swing, 0.05, 0.8)
				}
				watches["driver"].client.OnFrame = nil
				r.OK(r.Leave(1))
				r.AwaitRest(semi)
				r.Settle()
			})
		}
	}
}

// driveSlalom connects player 1, who weaves along +Z.
func (r road) driveSlalom(id core.VehicleID, mode vehicles.Mode) *motorpooltest.Client {
	if mode == vehicles.ModeClient {
		c, from := r.Driver(1, id), r.Get(id).Position
		r.Steer(c, id, func(seconds float64) authority.Motion {
			m := slalom(seconds)
			m.Position = m.Position.Add(from)
			return m
		})
		return c
	}
	c := r.Pilot(id)
	c.OnFrame = func() {
		r.OK(c.Steer(id, drive.Input{Accelerate: 1, Right: 0.4 * math.Sin(time.Duration(r.Clock.Now()).Seconds())}, false))
	}
	return c
}

func TestATrailerIsDrawnAtTheAngleThatItHad(t *testing.T) {
	for name, limit := range map[string]float64{"perfect": 0.005, "usual": 0.01, "worst": 0.06} {
		t.Run(name, func(t *testing.T) {
			r := newRoad(t, links[name])
			truck := r.hosted(geom.Vec{})
			trailer := r.attached(vehicles.Attachment{Parent: truck})
			c := r.Client(1, rig.North(60))
			angle := func(truck, trailer geom.Quat) float64 { return geom.YUp.Yaw(truck.Inverse().Mul(trailer)) }
			var history []float64 // by step
			start, worst := r.Clock.Now(), 0.0
			r.play(6*time.Second, r.supply(truck, slalom), func(seconds float64) {
				history = append(history, angle(r.Get(truck).Rotation, r.Get(trailer).Rotation))
				if step := int(math.Round(drawn(c, trailer).At.Sub(start).Seconds()*60)) - 1; seconds > 2 {
					worst = max(worst, math.Abs(history[step]-angle(drawn(c, truck).Rotation, drawn(c, trailer).Rotation)))
				}
			})
			r.Within("the worst error in rad", worst, 0, limit)
		})
	}
}

func TestAttachingAndDetachingAtSpeedShowNoJump(t *testing.T) {
	configs := map[string]motorpooltest.Config{}
	for name, link := range links {
		configs[name] = motorpooltest.Config{Link: link}
	}
	for seed := range uint64(100) { // on some, the news of the attachment is lost more than once
		configs[fmt.Sprint("worst with seed ", seed+1)] = motorpooltest.Config{Link: rig.BadLink, Seed: seed + 1}
	}
	for name, config := range configs {
		t.Run(name, func(t *testing.T) {
			r := road{rig.New(t, config)}
			velocity := rig.North(20)
			truck, trailer := r.hosted(geom.Vec{}), r.hosted(rig.North(-5.5))
			c := r.Client(1, rig.North(80))
			truckRoute, trailerRoute := r.supply(truck, rig.Cruise(geom.Vec{}, velocity)), r.supply(trailer, rig.Cruise(rig.North(-5.5), velocity))
			r.play(3*time.Second, truckRoute, trailerRoute)
			c.Events()

			seen := jolts{client: c, id: trailer}
			closed := 0
			r.play(100*time.Millisecond, truckRoute, trailerRoute, seen.see)
			r.OK(r.Cars.Attach(trailer, vehicles.Attachment{Parent: truck}))
			r.play(3*time.Second, truckRoute, seen.see, func(float64) {
				if drawn(c, trailer).On == truck {
					closed++
					r.Within("the gap", drawnGap(c, trailer), 0, 0.02)
				}
			})
			r.Within("the frames with the hitch closed", float64(closed), 60, 180)
			attachment, _ := r.Cars.Attachment(trailer)
			r.Equal("the events", []replica.Attached{{Vehicle: trailer, Attachment: attachment}}, motorpooltest.Only[replica.Attached](c.Events()))

			r.OK(r.Cars.Detach(trailer))
			r.play(3*time.Second, truckRoute, r.supply(trailer, rig.Cruise(r.Get(trailer).Position, velocity)), seen.see)
			r.Equal("the events", []replica.Detached{{Vehicle: trailer, Parent: truck, Reason: vehicles.ReasonOwner}}, motorpooltest.Only[replica.Detached](c.Events()))
			r.Equal("what it is drawn on", core.VehicleID(0), drawn(c, trailer).On)
			t.Logf("the worst jolt is %.3f m", seen.worst)
			r.Within("the worst jolt, in a frame of 0.33 m", seen.worst, 0, 0.2)
		})
	}
}

func TestADriverSeesNoJumpOnHitchingAtSpeed(t *testing.T) {
	for name, link := range links {
		t.Run(name, func(t *testing.T) {
			r := newRoad(t, link)
			velocity := rig.North(20)
			truck, trailer := r.Car(geom.Vec{}), r.hosted(rig.North(-5.5))
			c := r.Driver(1, truck)
			r.Steer(c, truck, rig.Cruise(geom.Vec{}, velocity))
			r.Until("the truck to set off", func() bool { return r.SpeedOf(truck) > 0 })
			chase := r.supply(trailer, rig.Cruise(r.Get(truck).Position.Add(rig.North(-5.5)), velocity))
			r.play(5*time.Second, chase)

			seen := jolts{client: c, id: trailer}
			r.play(100*time.Millisecond, chase, seen.see)
			r.OK(r.Cars.Attach(trailer, vehicles.Attachment{Parent: truck}))
			r.play(3*time.Second, seen.see)
			r.Equal("what it is drawn on", truck, drawn(c, trailer).On)
			r.OK(r.Cars.Detach(trailer))
			r.play(3*time.Second, r.supply(trailer, rig.Cruise(r.Get(trailer).Position, velocity)), seen.see)
			t.Logf("the worst jolt is %.3f m", seen.worst)
			r.Within("the worst jolt, in a frame of 0.33 m", seen.worst, 0, 0.2)
		})
	}
}

func TestViewersAreToldOfABrokenJoint(t *testing.T) {
	r := road{rig.WithPhysics(t, rig.Tarmac, rig.SlowLink)}
	car, towed := r.ServerCar(geom.Vec{}), r.ServerCar(rig.North(-8))
	r.OK(r.Cars.Attach(towed, vehicles.Attachment{Parent: car, Kind: physics.RopeJoint, Length: 6, BreakForce: 500}))
	c := r.Pilot(car)
	r.Equal("the initial attachments", 1, len(motorpooltest.Only[replica.Attached](c.Events())))
	r.OK(c.Replay())
	r.Step()
	r.Equal("the replayed attachments", 1, len(motorpooltest.Only[replica.Attached](c.Events())))
	r.OK(c.Steer(car, rig.FlatOut, false))
	r.Run(4 * time.Second)
	r.Equal("the events", []replica.Detached{{Vehicle: towed, Parent: car, Reason: vehicles.ReasonBroken}}, motorpooltest.Only[replica.Detached](c.Events()))
	r.Equal("the assembly", []core.VehicleID{towed}, c.Assembly(towed))
}

func TestATeleportIsDrawnWholeAtOnce(t *testing.T) {
	r := newRoad(t, rig.SlowLink)
	truck := r.Car(geom.Vec{})
	trailer := r.attached(vehicles.Attachment{Parent: truck})
	cargo := r.attached(cargoOn(trailer))
	c := r.Client(1, geom.Vec{})
	r.Settle()
	look := func() { r.Within("the widest gap", max(drawnGap(c, trailer), drawnGap(c, cargo)), 0, 0.02) }
	c.OnFrame = look // between the packets and the tick
	r.OK(r.Cars.Teleport(truck, vehicles.Destination{Position: rig.East(100)}))
	r.play(time.Second, func(float64) { look() })
	r.Within("how far the cargo is drawn from its place", drawn(c, cargo).Position.Dist(r.Get(cargo).Position), 0, 0.01)
	r.Settle()
	r.Run(time.Second)
	for id := range c.Moving() {
		t.Errorf("vehicle %d is still being drawn", id)
	}
}

func TestMotionBytes(t *testing.T) {
	bytesWith := func(attachments ...func(core.VehicleID) vehicles.Attachment) int {
		r := newRoad(t, motorpooltest.Link{})
		truck := r.hosted(geom.Vec{})
		for _, attachment := range attachments {
			r.attached(attachment(truck))
		}
		r.Bare(1, motorpool.Spawn{})
		r.Run(time.Second)
		size := 0
		r.OnPacket = func(p motorpool.Packet) { size += len(p.Data) }
		r.play(2*time.Second, r.supply(truck, circle(geom.Vec{}, 30, 10)))
		r.Run(time.Second)
		return size
	}
	alone := bytesWith()
	if got := bytesWith(cargoOn, cargoOn); got != alone {
		t.Errorf("a truck with cargo takes %d bytes, and alone %d", got, alone)
	}
	const records, finalPose = 60, 128
	trailer := func(truck core.VehicleID) vehicles.Attachment { return vehicles.Attachment{Parent: truck} }
	if got := bytesWith(trailer) - alone; got < 8*records || got > 8*records+finalPose {
		t.Errorf("a trailer takes %d bytes in %d records, want 8 in each", got, records)
	}
}

func TestADirectPlayerGetsTheRelationAndWorldPoses(t *testing.T) {
	r := newRoad(t, motorpooltest.Link{})
	truck := r.hosted(geom.Vec{})
	trailer := r.attached(vehicles.Attachment{Parent: truck})
	cargo := r.attached(cargoOn(trailer))
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	parents, motions := map[core.VehicleID]core.VehicleID{}, map[core.VehicleID]int{}
	r.OnUpdate = func(u motorpool.Update) {
		switch m := u.Message.(type) {
		case *wire.Attachment:
			parents[m.Vehicle] = m.Parent
		case *wire.Motion:
			motions[m.Vehicle]++
			r.Equal("the motion", r.Get(m.Vehicle).Motion, m.Motion)
			r.Equal("the frame of the relative motion", parents[m.Vehicle], m.Relative.To)
			if m.Relative.To != 0 {
				r.Within("the error of the relative position", r.Get(m.Relative.To).ToWorld(m.Relative.Position).Dist(m.Position), 0, 1e-9)
			}
		}
	}
	r.play(2*time.Second, r.supply(truck, circle(geom.Vec{}, 30, 10)))
	r.Equal("the parents", map[core.VehicleID]core.VehicleID{trailer: truck, cargo: trailer}, parents)
	for _, id := range []core.VehicleID{truck, trailer, cargo} {
		r.Within("the count of motions", float64(motions[id]), 58, 62)
	}
}
