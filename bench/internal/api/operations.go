package api

import (
	"cmp"
	"strconv"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// changes are timed with both kinds of player.
var changes = []operation{
	{name: "create", do: create, after: remove},
	{name: "remove", before: create, do: remove},
	{name: "patch", do: func(l *lot, b *bay) error {
		return l.garage.Update(b.car, vehicles.Patch{Primary: core.Some(vehicles.Color{R: uint8(l.round), G: 1})})
	}},
	{name: "set-prop", do: func(l *lot, b *bay) error {
		return l.garage.SetProp(b.car, props.Prop{Key: "laps", Value: strconv.Itoa(l.round % 100)})
	}},
	{name: "teleport", do: func(l *lot, b *bay) error {
		return l.garage.Teleport(b.car, vehicles.Destination{Position: l.along(b)})
	}},
	{name: "harm", do: harm, after: repair},
	{name: "repair", before: harm, do: repair},
	{name: "report-damage", setUp: takeWheel, request: reportDamage, after: repair},
	{name: "seat", do: seat, after: eject},
	{name: "enter", after: eject, request: func(_ *lot, b *bay) wire.Message { return &wire.Enter{Place: occupancy.Place{Vehicle: b.car}} }},
	{name: "exit", before: seat, request: func(_ *lot, b *bay) wire.Message { return &wire.Exit{Vehicle: b.car} }},
	{name: "motion", setUp: watchedAtTheWheel, request: reportMotion},
	{name: "hit-player", do: func(l *lot, b *bay) error {
		_, err := l.Stats().Damage(b.player, stats.Hit{Amount: 1, Kind: stats.Ranged})
		return err
	}},
	{name: "spend-stamina", request: func(l *lot, _ *bay) wire.Message {
		return &wire.Spend{Spend: stats.Spend{Amount: 1, Sequence: stats.Sequence(l.round + 1), Authority: 1}}
	}},
	{name: "move-player", quiet: true, do: func(l *lot, b *bay) error { return l.Players().Move(b.player, l.along(b)) }},
	{name: "join", do: joinGuest, after: dropGuest},
	{name: "leave", before: joinGuest, do: dropGuest},
}

// reads are the same with either kind of player.
var reads = []operation{
	{name: "get", quiet: true, do: func(l *lot, b *bay) error {
		v, _ := l.Vehicles().Get(b.car)
		return expect(v.Position == b.position)
	}},
	{name: "find", quiet: true, do: func(l *lot, b *bay) error {
		id, _ := l.Vehicles().Find(b.key)
		return expect(id == b.car)
	}},
	{name: "list-owned", quiet: true, setUp: ownAnother, do: func(l *lot, b *bay) error { return expect(count(l.Owner(b.key).Owned()) == 1) }},
	{name: "list-bucket", quiet: true, setUp: ownAnother, do: func(l *lot, b *bay) error {
		return expect(count(l.Vehicles().InBucket(core.Bucket(b.player))) == 1)
	}},
	{name: "near", quiet: true, do: func(l *lot, b *bay) error {
		found, err := l.Vehicles().Near(0, b.position, 50)
		return cmp.Or(err, expect(len(found) == 1))
	}},
	{name: "viewers", quiet: true, do: func(l *lot, b *bay) error { return expect(len(l.Vehicles().Viewers(b.car)) == 1) }},
	{name: "get-player", quiet: true, do: func(l *lot, b *bay) error {
		p, _ := l.Players().Get(b.player)
		return expect(p.Position == b.position)
	}},
	{name: "get-stats", quiet: true, do: func(l *lot, b *bay) error {
		s, _ := l.Stats().Stats(b.player)
		return expect(s.Health.Value == stats.MaxAmount)
	}},
}

func create(l *lot, b *bay) (err error) {
	b.spare, err = l.garage.Create(vehicles.Definition{Record: "van", Position: b.position})
	return err
}

// ownAnother gives a bay an owner and a bucket with one vehicle.
func ownAnother(l *lot, b *bay) error {
	_, err := l.Owner(b.key).Create(vehicles.Definition{Record: "van", Bucket: core.Bucket(b.player)})
	return err
}

func remove(l *lot, b *bay) error    { return l.garage.Remove(b.spare) }
func harm(l *lot, b *bay) error      { return l.garage.Harm(b.car, damage.Harm{Health: 0.1}) }
func repair(l *lot, b *bay) error    { return l.garage.Repair(b.car, damage.ScopeFull) }
func seat(l *lot, b *bay) error      { return l.garage.Seat(b.car, b.player, occupancy.Driver) }
func eject(l *lot, b *bay) error     { return l.garage.Eject(b.car, b.player) }
func joinGuest(l *lot, b *bay) error { return l.join(b.player+bays, b.position) }
func dropGuest(l *lot, b *bay) error { return l.Leave(b.player + bays) }

// takeWheel seats the player, and gets the lease.
func takeWheel(l *lot, b *bay) error {
	if err := seat(l, b); err != nil {
		return err
	}
	_, err := l.As(b.player).Lease(b.car)
	return err
}

func watchedAtTheWheel(l *lot, b *bay) error { return cmp.Or(takeWheel(l, b), joinGuest(l, b)) }

// drift is the velocity of all that moves.
var drift = geom.V(0, 0, -6)

// along returns how far something has drifted from a bay by this round.
func (l *lot) along(b *bay) geom.Vec {
	return b.position.Add(drift.Scale(float64(l.round+1) * tickTime.Seconds()))
}

func (l *lot) drifting(b *bay) authority.Motion {
	return authority.Motion{Pose: geom.Pose{Position: l.along(b), Rotation: geom.Identity()}, Velocity: drift}
}

func reportMotion(l *lot, b *bay) wire.Message {
	v, _ := l.Vehicles().Get(b.car)
	return &wire.Motion{Vehicle: b.car, Sample: authority.Sample{Epoch: v.Epoch, Tick: l.Now().Tick(), Motion: l.drifting(b)}}
}

func reportDamage(l *lot, b *bay) wire.Message {
	v, _ := l.Vehicles().Get(b.car)
	v.Damage.Health = 0.9
	return &wire.DamageReport{Vehicle: b.car, Report: damage.Report{Stamp: v.DamageStamp, State: v.Damage}}
}
