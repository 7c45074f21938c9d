package replica

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// applyLinks follows a batch's records with what they say of members and carriers.
func (r *Replica) applyLinks(m *wire.Batch, now core.Time) {
	if len(m.Links) == 0 && len(r.riders.all) == 0 {
		return
	}
	rest := m.Links
	for i := range m.Records {
		count := 0
		for count < len(rest) && rest[count].Record == i {
			count++
		}
		if v := r.ledger.byHandle[m.Records[i].Handle]; v != nil && v.lease == nil && !v.isMember() {
			r.applyLinksOf(v, rest[:count], r.server.unwrap(m.Records[i].Tick, now), now)
		}
		rest = rest[count:]
	}
}

func (r *Replica) applyLinksOf(root *vehicle, links []wire.Link, at, now core.Time) {
	if at < root.animation.epochStart {
		return
	}
	carried := false
	for i := range links {
		link := &links[i]
		s := sample{at, authority.Motion{Pose: link.Pose, Velocity: link.Velocity}, brief}
		if link.Carrier {
			carried = true
			r.decks.add(root, r.decks.carrierNamed(root, link.Handle), &s, now)
		} else if member := r.ledger.byHandle[link.Handle]; member != nil && member.isMember() && member.root() == root {
			r.assemblies.addMotion(member, &s, now)
		} else if member == nil {
			r.interpolator.keepWith(link.Handle, root, at, now)
		}
	}
	if !carried {
		r.decks.leave(root, at)
	}
	r.assemblies.update(root)
}

// applyMotion takes an exact motion of the current epoch.
func (r *Replica) applyMotion(v *vehicle, m *wire.Motion, now core.Time) {
	at := r.server.unwrap(m.Tick, now)
	if at.Sub(r.server.at(now)) > time.Minute { // it follows a Create of a vehicle that has been parked for so long that its tick has wrapped
		at = v.animation.epochStart
	}
	relative := relativeSample(at, &m.Relative)
	switch {
	case !v.isMember():
		r.interpolator.addSample(v, &sample{at, m.Motion, exact}, now)
		r.decks.add(v, r.ledger.byID[m.Relative.To], &relative, now)
	case m.Relative.To == v.attachment.Parent:
		r.assemblies.addMotion(v, &relative, now)
	}
	r.assemblies.update(v.root())
}
