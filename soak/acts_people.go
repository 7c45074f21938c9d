package main

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/people"
)

// peopleActs are what a game mode does to a player's body, and to who sees it.
var peopleActs = []act[*player]{
	{"stand on a deck", 4, standOnDeck},
	{"stand in the road", 4, func(r *run, p *player) error {
		v := r.byID[r.someMatch(func(v *knownVehicle) bool { return v.Velocity.Len() > slowestChecked })]
		if v == nil {
			return errUnsuited
		}
		return r.world.Players().Teleport(p.id, motorpool.Spawn{Bucket: v.Bucket, Position: r.level(v.Position.AddScaled(v.Velocity, 0.5))})
	}},
	{"viewpoint", 4, func(r *run, p *player) error {
		at := r.somewhere()
		return r.world.Players().SetViewpoint(p.id, pick(r.dice,
			motorpool.Viewpoint{Bucket: at.Bucket, Position: at.Position}, motorpool.Viewpoint{Vehicle: r.someVehicle()}, motorpool.Viewpoint{Player: r.somebody()},
		))
	}},
	{"reset viewpoint", 8, func(r *run, p *player) error { return r.world.Players().ResetViewpoint(p.id) }},
	{"hide", 3, func(r *run, p *player) error {
		except := []core.PlayerID{r.somebody(), r.somebody()}[:r.IntN(3)]
		r.must(r.world.Players().Hide(p.id, except...))
		r.secrets.hide(p.id, except)
		return nil
	}},
	{"show", 6, func(r *run, p *player) error {
		r.must(r.world.Players().Show(p.id))
		r.secrets.show(p.id)
		return nil
	}},
}

func standOnDeck(r *run, p *player) error {
	deck, top, err := r.someDeck()
	if err != nil {
		return err
	}
	p.deck = deck.ID
	err = r.world.Players().Teleport(p.id, motorpool.Spawn{Bucket: deck.Bucket, Position: deck.ToWorld(top)})
	if p.unconnected {
		err = cmp.Or(err, r.world.Players().SetPose(p.id, people.Pose{Vehicle: deck.ID, Position: top}))
	}
	return err
}

// somePosture returns a pose on foot that has no place yet.
func (r *run) somePosture() people.Pose {
	return people.Pose{
		Heading: r.between(-9, 9), Pitch: r.between(-math.Pi/2, math.Pi/2),
		Stance: pick(r.dice, people.Standing, people.Standing, people.Crouching, people.Prone), Bits: uint16(r.Uint32()),
	}
}

// moveUnconnected has the people without a connection walk at a speed in m/s. Those on a vehicle stay on it.
func (r *run) moveUnconnected(speed float64) {
	for _, p := range r.players {
		if !p.unconnected {
			continue
		}
		pose, _ := r.world.Players().LocalPose(p.id)
		if pose.Vehicle == 0 {
			pose.Velocity = r.flat(math.Cos(pose.Heading), math.Sin(pose.Heading)).Scale(speed)
			pose.Position = pose.Position.AddScaled(pose.Velocity, r.config.Step.Seconds())
		}
		pose.Heading += speed * r.config.Step.Seconds() / 5
		r.must(r.world.Players().SetPose(p.id, pose))
	}
}
