package wire_test

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// sample is a valid message. Most tests run over all of them, so a new kind needs only
// its line here, its section in docs/protocol.md, and "go test ./wire -update".
type sample struct {
	name    string
	from    wire.Sender
	message wire.Message
}

func driving() authority.Motion {
	return authority.Motion{
		Pose:     geom.Pose{Position: geom.V(1200.5, 12.25, -340.125), Rotation: geom.Quat{X: 0.1, Y: -0.7, Z: 0.5, W: 0.5}},
		Velocity: geom.V(20, -0.5, 7.25),
		Spin:     geom.V(0.125, -1.5, 0.25),
		Drivetrain: authority.Drivetrain{
			Steering: -0.5, Throttle: 0.8, Brake: 0.1, RPM: 4200, MaxRPM: 7000, Speed: 21.25, WheelPhase: 2,
			LongitudinalLoad: 1.25, LateralLoad: -0.5, Gear: 3, OnGround: true, Horn: true,
		},
	}
}

func parked() authority.Motion {
	return authority.Motion{Pose: geom.Pose{Position: geom.V(10, 0, -20), Rotation: geom.Identity()}}
}

func crashed() damage.State {
	return damage.State{Health: 0.85, Body: damage.Body{13: 0.5, 28: 0.25}, Glass: 1<<31 | 1, Lights: 3, Tires: 2}
}

func samples() []sample {
	var all []sample
	for _, m := range fromClients() {
		all = append(all, sample{m.Kind().String(), wire.FromClient, m})
	}
	for _, m := range slices.Concat(aboutVehicles(), aboutPlayers(), aboutPhysics(), aboutTuning()) {
		all = append(all, sample{m.Kind().String(), wire.FromServer, m})
	}
	all = append(all, linkSamples()...)
	all = append(all, peopleSamples()...)
	reversing := parked()
	reversing.Drivetrain = authority.Drivetrain{Gear: -1, Burnout: true, Reversing: true}
	return append(all,
		sample{"Motion of a parked vehicle", wire.FromServer, &wire.Motion{Vehicle: 300, Sample: authority.Sample{Epoch: 2, Tick: 9, Motion: parked()}}},
		sample{"Motion in reverse gear", wire.FromClient, &wire.Motion{Vehicle: 300, Sample: authority.Sample{Epoch: 2, Motion: reversing}}},
		sample{"Model with additions", wire.FromServer, &wire.Model{Number: 2, Physics: modelOf(withAdditions)}},
		sample{"Input with the brake", wire.FromClient, &wire.Input{Vehicle: 300, Epoch: 3, First: 9, Changes: []wire.InputChange{{Accelerate: 1}, {Brake: 0.75}}}},
		sample{"Trim of a pinned ghost", wire.FromServer, ghostTrim()},
		sample{"Resume with the brake and a flat tyre", wire.FromServer, &wire.Resume{Vehicle: 300, Epoch: 3, Gravity: 9.81, State: limping()}},
		sample{"Damage of a wreck", wire.FromServer, &wire.Damage{Vehicle: 300, Revision: 9, State: damage.State{Destroyed: true, Exploded: true}}},
		sample{"Damage of an intact vehicle", wire.FromServer, &wire.Damage{Vehicle: 300, Revision: 10, State: damage.Intact()}},
		sample{"Create of a tuned vehicle", wire.FromServer, &wire.Create{State: tunedTruck()}},
		sample{"Damage of many wheels", wire.FromServer, &wire.Damage{Vehicle: 300, Revision: 11, State: tunedTruck().Damage}},
		sample{"DamageReport of a fifth tyre", wire.FromClient, &wire.DamageReport{Vehicle: 300, Report: damage.Report{State: damage.State{Health: 1, Tires: 16}}}},
		sample{"Seats with nobody", wire.FromServer, &wire.Seats{Vehicle: 300, Revision: 4}},
		sample{"Answer that grants", wire.FromServer, &wire.Answer{Request: core.RequestEnter, Vehicle: 300}},
		sample{"PlayerCreate without stats", wire.FromServer, &wire.PlayerCreate{Player: 7}},
		sample{"PlayerProp that deletes", wire.FromServer, &wire.PlayerProp{Player: 7, Change: props.Change{Key: "team", Deleted: true}}},
		sample{"Model to forget", wire.FromServer, &wire.Model{Number: 1}},
		sample{"Custom with a two-byte length", wire.FromServer, &wire.Custom{Data: make([]byte, 130)}},
	)
}

func fromClients() []wire.Message {
	return []wire.Message{
		&wire.Hello{Version: wire.Version},
		&wire.Enter{Place: occupancy.Place{Vehicle: 300, Seat: 2}},
		&wire.Exit{Vehicle: 300},
		&wire.LeaseRequest{Vehicle: 300},
		&wire.DamageReport{Vehicle: 300, Sequence: 5, Report: damage.Report{Stamp: damage.Stamp{Repairs: 1, Healed: 2500}, State: crashed()}},
		&wire.ElectricsReport{Vehicle: 300, ElectricsReport: vehicles.ElectricsReport{Epoch: 3, Stamp: 1, On: vehicles.EngineOn | vehicles.SirenOn}},
		&wire.OpeningReport{Vehicle: 300, Opening: vehicles.Opening{Door: vehicles.BackLeft, Open: true}},
		&wire.Walk{Placement: 1, Tick: 70_000, Position: geom.V(1.5, 0.25, -3)},
		&wire.Spend{Spend: stats.Spend{Amount: 12.5, Sequence: 4, Authority: 2}},
		&wire.Landing{Landing: stats.Landing{Speed: 14.5, Life: 2}},
		&wire.Confirm{Life: 2},
		&wire.Input{Vehicle: 300, Epoch: 3, Tick: 70_000, Predicts: true, First: 7, Changes: []wire.InputChange{
			{Step: 4190, Jump: true}, {Step: 4200, Accelerate: 1, Right: -0.25, Lift: 0.5, Horn: true, Presses: -1},
		}},
		&wire.Motion{Vehicle: 300, Sample: authority.Sample{Epoch: 3, Tick: 70_000, Motion: driving()}},
		&wire.Ping{ServerTick: 69_900, WantsPong: true, Vehicles: []core.VehicleID{300, 5}},
		&wire.Hitch{Vehicle: 301},
		&wire.Unhitch{Vehicle: 301, Broken: true},
		&wire.AssemblyMotion{
			Members: []vehicles.MemberPose{{Vehicle: 301, Pose: driving().Pose}},
			Root:    wire.Motion{Vehicle: 300, Sample: authority.Sample{Epoch: 3, Tick: 70_000, Motion: driving()}},
		},
		&wire.Shot{
			Sequence: 4, Life: 2, Weapon: "rifle", Ray: shots.Ray{Origin: geom.V(1, 1.5, -3), Direction: geom.V(0.5, 0.25, -0.75), Reach: 300}, Tick: 69_800,
			Drawn: []wire.Drawn{{Vehicle: 300, Tick: 69_790, Pose: driving().Pose}, {Player: 7, Life: 3, Stance: people.Prone, Tick: 69_810, Pose: parked().Pose}},
		},
		&wire.Custom{Data: []byte("hi")},
	}
}

func aboutVehicles() []wire.Message {
	trim := vehicles.Trim{
		Flags: vehicles.EngineOn | vehicles.HighBeams, Primary: vehicles.Color{R: 200, G: 30, B: 10}, Secondary: vehicles.Color{R: 1, G: 2, B: 3},
		Doors: vehicles.Hood, Windows: vehicles.FrontRight, ElectricsStamp: 1,
	}
	occupants, stamp := []occupancy.Occupant{{Player: 7}, {Player: 900, Seat: 3}}, damage.Stamp{Repairs: 1, Healed: 2500}
	brief := driving()
	brief.Spin, brief.Drivetrain = geom.Vec{}, authority.Drivetrain{Steering: 1, Throttle: 0.5, RPM: 900, Burnout: true}
	return []wire.Message{
		&wire.Create{Handle: 0x100005, Tick: 70_000, Model: 1, State: vehicles.State{
			ID: 300, Fuel: 1, Mode: vehicles.ModeHost, Motion: driving(), Holder: 7, Epoch: 3, Record: "coupé", Appearance: "taxi", Revision: 6, Trim: trim,
			Damage: crashed(), DamageStamp: stamp, Seats: 4, Occupants: occupants, Props: props.Of(props.Prop{Key: "plate", Value: "MP 1"}),
		}},
		&wire.Remove{Vehicle: 300, Reason: vehicles.ReasonStreamedOut},
		&wire.Trim{Vehicle: 300, Revision: 7, Trim: trim},
		&wire.Damage{Vehicle: 300, Revision: 8, Stamp: stamp, State: crashed()},
		&wire.Explosion{Vehicle: 300},
		&wire.Seats{Vehicle: 300, Revision: 9, Occupants: occupants},
		&wire.Authority{
			Vehicle: 300, Holder: 7, Reason: vehicles.ReasonRequest, Snap: true, Handle: 0x200005,
			Sample: authority.Sample{Epoch: 4, Tick: 70_000, Motion: parked()},
		},
		&wire.Batch{Tick: 69_650, Origin: geom.V(1024, 0, -320), Records: []wire.Record{
			{Handle: 0x200005, Tick: 69_600, Detailed: true, Motion: driving()},
			{Handle: 0x100006, Tick: 69_640, Motion: brief},
		}},
		&wire.VehicleProp{Vehicle: 300, Change: props.Change{Key: "fuel", Value: "41"}},
	}
}

func aboutPlayers() []wire.Message {
	state := stats.State{
		Time:    core.Time(70 * time.Second),
		Health:  stats.PoolState{Value: 55 * stats.Point, Max: 100 * stats.Point, RegenStep: 50_000, RegenDelay: 5 * time.Second, Wait: time.Second},
		Stamina: stats.PoolState{Value: 75*stats.Point + stats.Point/2, Max: 120 * stats.Point, RegenEnabled: true, RegenStep: stats.Point / 50},
		Armour:  20 * stats.Point, GodMode: true, Revision: 11, Authority: 2, Applied: 4,
		LastHit: stats.LastHit{Attacker: 900, Amount: 45 * stats.Point, Kind: stats.Ranged, BodyPart: stats.Head},
	}
	death := stats.Death{Killer: 900, Cause: "shot", Weapon: "revolver", Impulse: geom.V(0, 50, -200)}
	return []wire.Message{
		&wire.Welcome{
			Version: wire.Version, Player: 7, Tick: 70_000, MotionInterval: 33 * time.Millisecond, LeaseDuration: 2 * time.Second, MaxPacket: 16_384,
		},
		&wire.Answer{Request: core.RequestDamage, Code: core.ErrVetoed, Vehicle: 300, Sequence: 5, Outcome: damage.CutOff},
		&wire.PlayerCreate{
			Player: 7, Props: props.Of(props.Prop{Key: "team", Value: "red"}), HasStats: true, State: state,
			Life: stats.Life{Flags: stats.Ghosted, Number: 1, Revision: 3},
		},
		&wire.Pong{Tick: 70_000, RoundTrip: 140 * time.Millisecond, Up: geom.ZUp, InDoubt: true, Lags: []wire.Lag{
			{Vehicle: 300, Lag: 45 * time.Millisecond}, {Vehicle: 5, Lag: -120 * time.Millisecond},
		}},
		&wire.ShotResult{Sequence: 4, Vehicle: 300, Player: 7, BodyPart: stats.Head, Terrain: true, Point: geom.V(1.5, 0.25, -3)},
		&wire.Viewpoint{Away: true, Vehicle: 300, Player: 7, Position: geom.V(1.5, 0.25, -3)},
		&wire.PlayerRemove{Player: 7, Reason: vehicles.ReasonDisconnect},
		&wire.Placement{Sequence: 2, Position: geom.V(1.5, 0.25, -3)},
		&wire.Stats{Player: 7, State: state},
		&wire.Life{Player: 7, Life: stats.Life{Phase: stats.Dead, Number: 1, Revision: 4, Death: death}},
		&wire.Respawn{Life: 2, Position: geom.V(1.5, 0.25, -3), Heading: 1.5},
		&wire.Hit{Victim: 7, Attacker: 900, Amount: 45, BodyPart: stats.Head, Health: 55, MaxHealth: 100, Direction: geom.V(0, 0, -1)},
		&wire.HitConfirmed{Victim: 7, Amount: 45, BodyPart: stats.Head, Lethal: true},
		&wire.PlayerProp{Player: 7, Change: props.Change{Key: "team", Value: "blue"}},
	}
}
