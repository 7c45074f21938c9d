package assemblies_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

// The players of a haul.
const (
	haulDriver core.PlayerID = iota + 1
	haulMate
	haulStowaway
)

// haul is a semi with a semitrailer, a car on that and a trailer behind, on a bad link. A mate sits in the semi, and a stowaway in the car.
type haul struct {
	yard
	train    []core.VehicleID
	clients  map[core.PlayerID]*motorpooltest.Client
	braking  bool
	worstGap float64 // m, as drawn for anyone
}

func (h *haul) semi() core.VehicleID { return h.train[0] }
func (h *haul) car() core.VehicleID  { return h.train[2] }

func newHaul(t rig.Failer, mode vehicles.Mode) *haul {
	h := &haul{yard: yard{rig.WithPhysics(t, rig.Tarmac, rig.BadLink)}}
	semi := h.Create(h.ReadyMade("semi", mode, geom.Vec{}))
	bed := h.tow("semitrailer", vehicles.Attachment{Parent: semi})
	car := h.tow("car", fastenedAt(bed, geom.V(0, 0.9, 0)))
	h.train = []core.VehicleID{semi, bed, car, h.tow("trailer", vehicles.Attachment{Parent: bed, Hitch: core.Some(geom.V(0, -0.9, -6.9))})}
	h.board()
	return h
}

func (h *haul) board() {
	h.clients = map[core.PlayerID]*motorpooltest.Client{}
	for i, place := range []occupancy.Place{{Vehicle: h.semi()}, {Vehicle: h.semi(), Seat: 1}, {Vehicle: h.car(), Seat: 1}} {
		c := h.Client(core.PlayerID(i+1), h.Get(h.semi()).Position)
		h.OK(h.Cars.Seat(place.Vehicle, c.ID, place.Seat))
		c.OnFrame = func() {
			h.play(c)
			h.look(c)
		}
		h.clients[c.ID] = c
	}
}

// play drives a bend in whichever mode the semi has, if the client may.
func (h *haul) play(c *motorpooltest.Client) {
	const frame, bend = 1.0 / 60, 0.01 // s; rad/m
	v, _ := c.Vehicle(h.semi())
	in, speed := drive.Input{Accelerate: 0.6, Right: -0.1}, min(v.Velocity.Len()+3*frame, 8)
	if h.braking {
		in, speed = drive.Input{Jump: true, Brake: 1}, max(v.Velocity.Len()-4*frame, 0)
	}
	if !v.Local {
		_ = c.Steer(h.semi(), in, false) // refused unless it drives in server mode
		return
	}
	next := authority.Motion{Pose: v.Pose, Spin: geom.V(0, bend*speed, 0), Drivetrain: authority.Drivetrain{OnGround: true}}
	if speed > 0 {
		next.Rotation = geom.YUp.Heading(geom.YUp.Yaw(v.Rotation) + bend*speed*frame)
		next.Velocity = next.Forward().Scale(speed)
		next.Position = v.Position.AddScaled(next.Velocity, frame)
	}
	h.OK(c.Drive(h.semi(), next))
}

func (h *haul) look(c *motorpooltest.Client) {
	seen := c.Assembly(h.semi())
	if len(seen) == 0 {
		return
	}
	if len(seen) != len(h.train) {
		h.T.Fatalf("player %d has only %v", c.ID, seen)
	}
	for _, id := range h.train[1:] {
		a, _ := c.Attachment(id)
		parent, _ := c.Drawn(a.Parent)
		member, _ := c.Drawn(id)
		h.worstGap = max(h.worstGap, openBy(a, parent.Pose, member.Pose))
	}
}

func (h *haul) outage() {
	h.clients[haulDriver].SetLink(motorpooltest.Link{Loss: 1})
	h.Run(2500 * time.Millisecond)
	h.clients[haulDriver].SetLink(rig.BadLink)
}

func (h *haul) changeDriver() {
	h.OK(h.Cars.Eject(h.semi(), haulDriver))
	h.OK(h.Cars.Seat(h.semi(), haulMate, occupancy.Driver))
	h.OK(h.Cars.Seat(h.semi(), haulDriver, 1))
}

func (h *haul) changeMode() {
	other := vehicles.ModeServer - h.Get(h.semi()).Mode
	h.OK(h.Cars.SetMode(h.semi(), other))
}

func (h *haul) teleport() {
	to := h.Get(h.car()).Position.Add(rig.East(20_000))
	h.OK(h.Cars.Teleport(h.car(), vehicles.Destination{Position: to, Rotation: geom.YUp.Heading(2).Mul(h.Get(h.car()).Rotation)}))
	h.isAt("the stowaway's car", h.Get(h.car()).Position, to)
}

func (h *haul) changeBucket() { h.OK(h.Cars.SetBucket(h.train[3], 7)) }

// restart seats everyone again, as no save has seats.
func (h *haul) restart() {
	tail := h.Get(h.train[3])
	snapshot := rig.Must(save.DecodeSnapshot(rig.Must(save.EncodeSnapshot(h.World.Snapshot()))))
	h.yard = yard{rig.WithPhysics(h.T, rig.Tarmac, rig.BadLink)}
	h.OK(h.World.Load(snapshot))
	h.isAt("the tail", h.Get(tail.ID).Position, tail.Position)
	h.isAt("its velocity", h.Get(tail.ID).Velocity, tail.Velocity)
	h.board()
}

func TestARoadTrainIsLeftWholeWithEveryoneAboard(t *testing.T) {
	for name, disrupt := range map[string]func(*haul){
		"an outage": (*haul).outage, "another driver": (*haul).changeDriver, "another mode": (*haul).changeMode,
		"a teleport": (*haul).teleport, "another bucket": (*haul).changeBucket, "a restart": (*haul).restart,
	} {
		for _, mode := range []vehicles.Mode{vehicles.ModeClient, vehicles.ModeServer} {
			t.Run(fmt.Sprint(name, " in ", mode, " mode"), func(t *testing.T) {
				h := newHaul(t, mode)
				h.Run(5 * time.Second)
				h.Within("the speed before", h.SpeedOf(h.car()), 2, 12)
				disrupt(h)
				h.Run(6 * time.Second)
				h.Within("the speed after", h.SpeedOf(h.car()), 2, 20)
				h.braking = true
				h.AwaitRest(h.semi())
				h.Settle()

				h.isWhole(h.train...)
				h.Within("the widest drawn gap", h.worstGap, 0, 0.02)
				h.Equal("those in the semi", 2, len(h.Get(h.semi()).Occupants))
				stowaway := h.WhereIs(haulStowaway)
				h.Equal("the stowaway's seat", occupancy.Place{Vehicle: h.car(), Seat: 1}, stowaway.Place)
				h.Equal("the stowaway's bucket", h.Get(h.semi()).Bucket, stowaway.Bucket)
				h.Within("the stowaway's distance from the car", stowaway.Position.Dist(h.Get(h.car()).Position), 0, 1)
				h.Equal("refusals", []core.Refused(nil), h.Refusals())
			})
		}
	}
}
