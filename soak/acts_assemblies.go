package main

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// assemblyActs are how an owner brings vehicles together.
var assemblyActs = []act[*owned]{
	{"attach", 12, func(r *run, v *owned) error { return v.by.Attach(v.ID, r.someAttachment(r.someParent())) }},
	{"detach", 4, func(_ *run, v *owned) error { return v.by.Detach(v.ID) }},
	{"attach with a weak joint", 2, func(r *run, v *owned) error {
		a := r.someAttachment(r.someMatch(func(k *knownVehicle) bool { return k.Mode == vehicles.ModeServer && k.Physics != nil }))
		a.BreakForce = r.between(100, 5000)
		return r.cars.Attach(v.ID, a)
	}},
	{"offer to hitch", 6, offerToHitch},
	{"put on a deck", 5, putOnDeck},
	{"ram", 3, ram},
}

// driverActs are what an honest driver asks of an assembly.
var driverActs = []act[*player]{
	{"hitch", 1, onVehicle(func(_ *run, p *player, v *replica.Vehicle) error { return p.Hitch(v.ID) })},
	{"unhitch", 2, onVehicle(func(r *run, p *player, v *replica.Vehicle) error {
		return p.Unhitch(pick(r.dice, p.Assembly(v.ID)...))
	})},
}

// someMatch returns a vehicle that matched at the last tick, or 0.
func (r *run) someMatch(match func(*knownVehicle) bool) core.VehicleID {
	matches := slices.DeleteFunc(slices.Clone(r.fleet), func(v *knownVehicle) bool { return !match(v) })
	if len(matches) == 0 {
		return 0
	}
	return pick(r.dice, matches...).ID
}

// someParent favours assemblies that are driven.
func (r *run) someParent() core.VehicleID {
	driven := r.someMatch(func(v *knownVehicle) bool { return v.root.Driver() != 0 })
	return cmp.Or(pick(r.dice, driven, 0), r.someVehicle())
}

func (r *run) someAttachment(parent core.VehicleID) vehicles.Attachment {
	a := vehicles.Attachment{Parent: parent, PassThrough: r.oneIn(4)}
	switch r.IntN(7) {
	case 0:
		a.Kind, a.MinAngle, a.MaxAngle = physics.HingeJoint, core.Some(-r.Float64()), core.Some(r.Float64())
	case 1:
		a.Kind, a.Length = physics.RopeJoint, r.between(1, 8)
	case 2:
		a.Kind, a.Hitch = physics.FixedJoint, core.Some(geom.V(0, 2, r.between(-2, 2)))
	case 3:
		a.Kind = physics.FixedJoint // as it stands
	}
	return a
}

// offerToHitch leaves a vehicle on the hitch of one that is driven, whose driver then asks for it.
func offerToHitch(r *run, v *owned) error {
	tractor := r.byID[r.someMatch(func(k *knownVehicle) bool { return k.root.Driver() != 0 && k.root.Velocity.Len() < 3 })]
	if tractor == nil || r.player(tractor.root.Driver()) == nil {
		return errUnsuited
	}
	if err := cmp.Or(r.cars.Attach(v.ID, vehicles.Attachment{Parent: tractor.ID}), r.cars.Detach(v.ID)); err != nil {
		return err
	}
	driver := r.player(tractor.root.Driver())
	driver.wantsHitched = v.ID
	if r.oneIn(2) {
		return v.by.SetKey(v.ID, driver.id, true)
	}
	v.Settings.FreeToHitch = true
	return v.by.Configure(v.ID, v.Settings)
}

// someDeck returns a ferry or a flatbed, and a point on top of it in its frame. It makes one if there is none.
func (r *run) someDeck() (deck vehicles.Vehicle, top geom.Vec, err error) {
	ferry, flatbed := readyModels()["ferry"], readyModels()["semitrailer"]
	id := r.someMatch(func(v *knownVehicle) bool { return v.Physics == ferry || v.Physics == flatbed })
	if id == 0 {
		d := vehicles.Definition{Record: "deck", Physics: pick(r.dice, ferry, flatbed), Rotation: r.config.World.Up.Heading(0)}
		d.Mode = pick(r.dice, vehicles.ModeHost, vehicles.ModeHost, vehicles.ModeClient)
		d.Position = r.somewhere().Position.AddScaled(r.config.World.Up.Vec(), d.Physics.SpawnHeight())
		id, err = r.world.Owner(pick(r.dice, owners...)).Create(d)
	}
	deck, exists := r.cars.Get(id)
	if !exists || deck.Physics == nil {
		return deck, top, cmp.Or(err, errUnsuited)
	}
	top = geom.V(0, deck.Physics.Bounds().Max.Y, r.between(-4, 4))
	if deck.Physics == ferry {
		top.Y = deck.Physics.Bounds().Min.Y + 2.5 // under its bridge
	}
	return deck, top, nil
}

// putOnDeck leaves it to whoever moves a vehicle to keep it there.
func putOnDeck(r *run, v *owned) error {
	deck, top, err := r.someDeck()
	if err != nil {
		return err
	}
	if v.Physics != nil {
		top.Y += v.Physics.SpawnHeight()
	}
	if v.Mode == vehicles.ModeHost {
		return v.by.SupplyOn(v.ID, deck.ID, standing(geom.Pose{Position: top, Rotation: geom.Identity()}))
	}
	if driver := r.player(v.Driver()); driver != nil {
		driver.deck = deck.ID
	}
	to := vehicles.Destination{Position: deck.ToWorld(top), Rotation: deck.Rotation, Bucket: core.Some(deck.Bucket)}
	if deck.Velocity.Len() < deckSpeed {
		to.Velocity = deck.Velocity
	}
	return v.by.Teleport(v.ID, to)
}

// ram throws a vehicle at a parked one.
func ram(r *run, v *owned) error {
	target := r.byID[r.someMatch(func(k *knownVehicle) bool { return k.Physics != nil && k.isParked() })]
	if target == nil {
		return errUnsuited
	}
	facing := r.config.World.Up.Heading(r.between(-3, 3))
	way := facing.Rotate(geom.V(0, 0, 1))
	height := v.Position.Sub(r.level(v.Position))
	return v.by.Teleport(v.ID, vehicles.Destination{
		Position: r.level(target.Position).Add(height).AddScaled(way, -9), Rotation: facing,
		Bucket: core.Some(target.Bucket), Velocity: way.Scale(r.between(5, 25)),
	})
}
