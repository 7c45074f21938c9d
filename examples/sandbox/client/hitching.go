package client

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/occupancy"
)

const hitchRise = 0.4 // m that a hitch may be above or below a coupler, which keeps a semitrailer off a car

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
		if _, taken := p.Attachment(v.ID); taken || !p.kindOf(v).IsTrailer() || slices.Contains(assembly, v.ID) {
			continue
		}
		if way := v.ToWorld(v.Physics.Coupler()).Sub(from); way.Len() < shared.HitchReach && math.Abs(way.Y) < hitchRise {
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
		p.say("To hitch, take the wheel and reverse a car up to a trailer, or the semi under a semitrailer")
		return nil
	}
}
