package main

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
)

const (
	hitchReach = 3   // m from a hitch to a coupler
	hitchRise  = 0.4 // m that one may be above the other, which keeps a semitrailer off a car
)

// tractors names each trailer, and what it is spawned behind.
var tractors = map[string]string{"trailer": "car", "semitrailer": "semi"}

func isTrailer(record string) bool { return tractors[record] != "" }

// hitchAction is what the hitch key does, in the words of the help.
type hitchAction string

const (
	noHitching hitchAction = ""
	hitch      hitchAction = "hitch"
	unhitch    hitchAction = "unhitch"
)

// hitchChoice returns what the hitch key would do now: take a trailer that is in reach, or else drop the last one.
func (p *player) hitchChoice() (hitchAction, core.VehicleID) {
	place, seated := p.Place()
	assembly := p.Assembly(place.Vehicle)
	if !seated || place.Seat != occupancy.Driver || len(assembly) == 0 {
		return noHitching, 0
	}
	last, _ := p.Vehicle(assembly[len(assembly)-1])
	from := last.ToWorld(last.Physics.Hitch())
	for v := range p.Vehicles() {
		if _, taken := p.Attachment(v.ID); taken || !isTrailer(v.Record) || slices.Contains(assembly, v.ID) {
			continue
		}
		if way := v.ToWorld(v.Physics.Coupler()).Sub(from); way.Len() < hitchReach && math.Abs(way.Y) < hitchRise {
			return hitch, v.ID
		}
	}
	if last.ID != place.Vehicle {
		return unhitch, last.ID
	}
	return noHitching, 0
}

func (p *player) toggleHitch() error {
	switch action, trailer := p.hitchChoice(); action {
	case hitch:
		return p.Hitch(trailer)
	case unhitch:
		return p.Unhitch(trailer)
	default:
		p.say("To hitch, reverse a car up to a trailer, or the semi under a semitrailer")
		return nil
	}
}
