package flat_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/clients/internal/flat"
	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

var carModel = must(physics.Compile(must(physics.Ready("car"))))

func TestAVehicleCrossesWithItsTextsAndLists(t *testing.T) {
	s := newScene(t, motorpool.Config{})
	id := must(s.owner.Create(vehicles.Definition{Record: "búho", Appearance: "red", Seats: 3, Flags: vehicles.Locked}))
	check(s.owner.SetProp(id, props.Prop{Key: "cargo", Value: "\x00\xff"}))
	check(s.owner.Seat(id, self, 2))
	s.run(time.Second)

	created, createdBytes := onlyEvent[flat.VehicleCreated](t, s, flat.EventVehicleCreated)
	found := read(func(b flat.Buffer[flat.Vehicle]) error { return flat.FindVehicle(s.client, id, b) })
	for _, r := range []result[flat.Vehicle]{{&created.Vehicle, createdBytes}, found} {
		v, prop := r.record, items(r.bytes, r.record.Props)[0]
		equal(t, []string{"búho", "red", "cargo"}, []string{r.bytes.text(v.Record), r.bytes.text(v.Appearance), r.bytes.text(prop.Key)})
		equal(t, []byte{0, 0xff}, items(r.bytes, prop.Value))
		equal(t, self, items(r.bytes, v.Occupants)[0].Player)
		equal(t, flat.Tuning{TorqueScale: 1, GripScale: 1, TopSpeedScale: 1}, v.Tuning)
		equal(t, vehicles.Locked, v.Trim.Flags)
	}
	equal(t, flat.Place{Vehicle: id, Seat: 2}, s.lastFrame().record.Place)

	check(s.owner.Remove(id))
	s.run(time.Second)
	removed, _ := onlyEvent[flat.VehicleRemoved](t, s, flat.EventVehicleRemoved)
	equal(t, id, removed.Vehicle)
	equal(t, status.Absent, core.CodeOf(flat.FindVehicle(s.client, id, flat.Buffer[flat.Vehicle]{})))
}

func TestAGameDrivesUnderALease(t *testing.T) {
	s := newScene(t, motorpool.Config{})
	id := must(s.owner.Create(vehicles.Definition{Record: "van"}))
	s.run(time.Second)
	check(flat.Enter(s.client, id, occupancy.Driver))
	s.run(200 * time.Millisecond)
	granted, _ := onlyEvent[flat.VehicleAuthorityChanged](t, s, flat.EventVehicleAuthorityChanged)
	equal(t, true, granted.Local)

	pose := flat.Pose{Position: geom.V(0, 0, 1), Rotation: flat.Quat{W: 1}}
	s.controls.Driving = flat.Driving{Vehicle: id, Motion: flat.Motion{Pose: pose}}
	s.run(time.Second)
	if v, _ := s.world.Vehicles().Get(id); v.Position.Dist(pose.Position) > 0.01 {
		t.Errorf("the server has the vehicle at %v", v.Position)
	}
}

func TestARefusedControlDoesNotStopTheFrame(t *testing.T) {
	s := newScene(t, motorpool.Config{})
	id := must(s.owner.Create(vehicles.Definition{Record: "car", Mode: vehicles.ModeServer, Physics: carModel}))
	check(s.owner.Seat(id, self, occupancy.Driver))
	s.run(time.Second)
	s.controls.Steering = flat.Steering{Vehicle: id, Input: flat.DriverInput{Right: math.NaN()}}
	check(s.world.Send(self, core.Reliable, []byte("news")))
	s.run(time.Second)

	frame := s.lastFrame()
	equal(t, status.Of(core.ErrNotFinite), frame.record.Refusal)
	if message := frame.bytes.text(frame.record.RefusalMessage); !strings.Contains(message, "right") {
		t.Errorf("the message is %q", message)
	}
	custom, bytes := onlyEvent[flat.Custom](t, s, flat.EventCustom)
	equal(t, "news", string(items(bytes, custom.Data)))
}

func TestTheServersRefusalIsAnEvent(t *testing.T) {
	s := newScene(t, motorpool.Config{})
	id := must(s.owner.Create(vehicles.Definition{Record: "van", Flags: vehicles.Locked}))
	s.run(time.Second)
	check(flat.Enter(s.client, id, occupancy.Driver))
	s.run(time.Second)
	refused, bytes := onlyEvent[flat.Refused](t, s, flat.EventRefused)
	equal(t, []string{"enter", "locked"}, []string{bytes.text(refused.Request), bytes.text(refused.Code)})
	equal(t, status.Of(core.ErrLocked), refused.Status)
}

func TestAnAssemblyAndItsModels(t *testing.T) {
	s := newScene(t, motorpool.Config{})
	tug := must(s.owner.Create(vehicles.Definition{Record: "tug", Physics: carModel}))
	towed := must(s.owner.Create(vehicles.Definition{Record: "towed", Physics: carModel, Position: geom.V(0, 0, -6)}))
	s.run(time.Second)
	check(s.owner.Attach(towed, vehicles.Attachment{Parent: tug, Kind: physics.RopeJoint, Length: 4}))
	s.run(time.Second)

	attached, _ := onlyEvent[flat.VehicleAttached](t, s, flat.EventVehicleAttached)
	equal(t, attached.Attachment, must(flat.FindAttachment(s.client, towed)))
	equal(t, tug, attached.Attachment.Parent)
	equal(t, 4.0, attached.Attachment.Length)
	assembly := read(func(b flat.Buffer[flat.VehicleIDs]) error { return flat.ListAssembly(s.client, towed, b) })
	equal(t, []flat.VehicleID{tug, towed}, items(assembly.bytes, assembly.record.Vehicles))

	model := read(func(b flat.Buffer[flat.Model]) error { return flat.FindModel(s.client, tug, b) })
	equal(t, carModel.Hull(), items(model.bytes, model.record.Hull))
	equal(t, carModel.Wheels(), items(model.bytes, model.record.Wheels))
	equal(t, string(must(carModel.Definition().MarshalJSON())), model.bytes.text(model.record.Definition))
}

func TestAPlayerIsHurtAndDies(t *testing.T) {
	s := newScene(t, motorpool.Config{})
	hit := must(s.world.Stats().Damage(self, stats.Hit{Amount: 30, BodyPart: "arm"}))
	s.run(time.Second)
	damaged, bytes := onlyEvent[flat.Damaged](t, s, flat.EventDamaged)
	equal(t, "arm", bytes.text(damaged.BodyPart))
	equal(t, []float64{30, hit.Health, hit.Health}, []float64{damaged.Amount, damaged.Health, s.lastFrame().record.Health.Value})

	check(s.world.Stats().Kill(self, stats.Death{Cause: "lava", Weapon: "volcano"}))
	s.run(time.Second)
	player := read(func(b flat.Buffer[flat.Player]) error { return flat.FindPlayer(s.client, self, b) })
	life := player.record.Life
	equal(t, true, life.IsDead)
	equal(t, []string{"lava", "volcano"}, []string{player.bytes.text(life.Death.Cause), player.bytes.text(life.Death.Weapon)})
}
