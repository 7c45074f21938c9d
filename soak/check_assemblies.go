package main

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	widestDrawnHitch = 0.02            // m
	widestHitch      = 0.001           // m, on the server
	longestGlide     = 4 * time.Second // in which a new hitch is drawn shut
)

// hitchGap returns how far a member is from where its attachment allows it, in metres.
func hitchGap(a *vehicles.Attachment, parent, member geom.Pose) float64 {
	coupler := member.ToWorld(a.Coupler.Or(geom.Vec{}))
	return coupler.Dist(parent.ToWorld(a.Hitch.Or(geom.Vec{}))) - a.Length
}

// checkAssemblies works out each vehicle's assembly from the attachments, and requires it to be well formed.
func (r *run) checkAssemblies() {
	for _, v := range r.fleet {
		v.root = v
		for depth := 1; v.root.attachment.Parent != 0; depth++ {
			if v.root = r.byID[v.root.attachment.Parent]; v.root == nil || depth > vehicles.MaxDepth {
				r.fail("vehicle %d hangs from nothing, or too deep", v.ID)
			}
		}
		v.root.assembly = append(v.root.assembly, v)
	}
	for _, v := range r.fleet {
		if v != v.root {
			r.checkMember(v, r.byID[v.attachment.Parent])
		}
		if v.carrier != 0 {
			r.checkLoad(v, r.byID[v.carrier])
		}
	}
}

func (r *run) checkMember(v, parent *knownVehicle) {
	r.tally.count("assembly", "member checked")
	listed := r.cars.Assembly(v.ID)
	switch gap := hitchGap(&v.attachment, parent.Pose, v.Pose); {
	case len(listed) != len(v.root.assembly) || len(listed) > vehicles.MaxAssembly || slices.Index(listed, parent.ID) > slices.Index(listed, v.ID):
		r.fail("vehicle %d, one of %d, is listed in %v", v.ID, len(v.root.assembly), listed)
	case v.Bucket != parent.Bucket || parent.Damage.Destroyed:
		r.fail("vehicle %d hangs from a wreck, or from another bucket", v.ID)
	case v.Holder != 0 || v.Coasting || v.carrier != 0:
		r.fail("vehicle %d is a member, and has a mover of its own: %+v", v.ID, v.State)
	case gap > widestHitch:
		r.fail("the server has vehicle %d %.3f m off its hitch", v.ID, gap)
	}
}

func (r *run) checkLoad(v, carrier *knownVehicle) {
	mover := v.Mode.String()
	if v.Holder != 0 {
		mover = "holder"
	}
	r.tally.count("carried", mover)
	if carrier == nil || carrier.Bucket != v.Bucket || carrier.root == v {
		r.fail("vehicle %d stands on vehicle %d, which cannot carry it", v.ID, v.carrier)
	}
}

// checkWhole requires the player to have been sent all of a vehicle's assembly, or none of it.
func (p *player) checkWhole(id core.VehicleID) {
	v := p.run.byID[id]
	if v == nil {
		return
	}
	for _, other := range v.root.assembly {
		if (p.vehicles[other.ID] == nil) != (p.vehicles[id] == nil) {
			p.run.fail("%v has part of an assembly: one of the vehicles %d and %d", p, id, other.ID)
		}
	}
}

// checkSentAttachment requires a vehicle in view to hang as on the server. A direct player's poses must close the hitch too.
func (p *player) checkSentAttachment(v *knownVehicle) {
	if sent := p.attachments[v.ID]; sent != v.attachment {
		p.run.fail("%v has vehicle %d on %+v, and the server on %+v", p, v.ID, sent, v.attachment)
	}
	if v == v.root || p.client != nil || v.root.Holder == p.id { // a holder's motion is not echoed
		return
	}
	parent, member := p.vehicles[v.attachment.Parent], p.vehicles[v.ID]
	if gap := hitchGap(&v.attachment, parent.Pose, member.Pose); gap > widestDrawnHitch {
		p.run.fail("%v was sent %v %.3f m off its hitch", p, v, gap)
	}
}

// drawnHitch is an attachment as a replica's events tell it.
type drawnHitch struct {
	vehicles.Attachment
	shutBy core.Time // on the game's clock
}

func (p *player) onAttached(e *replica.Attached) {
	if e.Initial && p.hitches[e.Vehicle].Attachment == e.Attachment {
		return // a replay
	}
	hitch := drawnHitch{e.Attachment, p.gameClock.Now()}
	if !e.Initial {
		hitch.shutBy = hitch.shutBy.Add(longestGlide)
	}
	p.hitches[e.Vehicle] = hitch
}

// checkDrawnHitches requires every member to be drawn with its parent, and on its hitch once it has glided there.
func (p *player) checkDrawnHitches() {
	r := p.run
	for id, hitch := range p.hitches {
		attachment, _ := p.client.Attachment(id)
		member, _ := p.client.Drawn(id)
		parent, inView := p.client.Drawn(hitch.Parent)
		if !inView || attachment != hitch.Attachment {
			r.fail("%v has part of an assembly: vehicle %d hangs from %d, and by the events from %d", p, id, attachment.Parent, hitch.Parent)
		}
		if member.On != hitch.Parent && p.gameClock.Now() < hitch.shutBy {
			continue
		}
		r.tally.count("drawing", "hitch checked")
		if gap := hitchGap(&attachment, parent.Pose, member.Pose); gap > widestDrawnHitch {
			r.fail("%v draws vehicle %d %.3f m off its hitch", p, id, gap)
		}
	}
}
