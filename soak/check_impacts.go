package main

import (
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// checkImpact requires that the two parties could meet.
func (r *run) checkImpact(e *vehicles.Impact) {
	v, other := r.byID[e.Vehicle], r.byID[e.Other]
	switch {
	case v == nil: // it was removed later in the tick
	case e.Person != 0:
		r.checkRunOver(v, r.player(e.Person))
	case other != nil && len(v.root.assembly)+len(other.root.assembly) == 2: // cargo takes its parent's group
		r.tally.count("impact", "two vehicles")
		if v.Bucket != other.Bucket || !v.Collision.Meets(other.Collision) {
			r.fail("vehicles that pass through each other raised %+v", *e)
		}
	}
}

func (r *run) checkRunOver(v *knownVehicle, p *player) {
	r.tally.count("impact", "a person")
	if !r.config.World.Streaming.People || r.secrets.isHidden(p.id) || p.known.Place.Vehicle != 0 || p.known.Bucket != v.Bucket {
		r.fail("vehicle %d ran over %v, who is hidden or not in its way: %+v", v.ID, p, p.known.Player)
	}
	if v.root.Holder == 0 || r.config.World.RunOver.LeasedBudget > 0 {
		p.struckAt = r.checkedAt
	}
}

// checkHurt requires a collision to follow an impact of a vehicle that may hurt.
func (r *run) checkHurt(e *stats.Damaged) {
	if e.Kind != stats.Collision {
		return
	}
	r.tally.count("impact", "a person is hurt")
	if r.player(e.Victim).struckAt != r.checkedAt {
		r.fail("%+v came of no vehicle, or of a leased one", *e)
	}
}
