package main

import (
	"bytes"
	"hash/crc32"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// mirror is all that the server has sent one player, read as it leaves. Unlike
// a replica it ignores nothing, so a leak cannot hide in what a client would drop.
type mirror struct {
	vehicles map[core.VehicleID]*wire.Create
	handles  map[wire.Handle]*wire.Create
	others   map[core.PlayerID]*wire.PlayerCreate // the player's own too
	place    occupancy.Place
	decoder  wire.Decoder
	bytes    int // in this tick

	attachments map[core.VehicleID]vehicles.Attachment
	streamed    []core.VehicleID // in or out, by this packet
	poses       map[core.PlayerID]wire.Person
	placement   wire.Sequence
	unnamed     []core.PlayerID // who are hidden from the player

	sights     []sight
	sightedAt  core.Time
	misjudged  int // of the sights
	wrongSince map[sight]span
}

type span struct{ first, last core.Time }

func newMirror() mirror {
	return mirror{
		vehicles: map[core.VehicleID]*wire.Create{}, handles: map[wire.Handle]*wire.Create{}, others: map[core.PlayerID]*wire.PlayerCreate{},
		attachments: map[core.VehicleID]vehicles.Attachment{}, poses: map[core.PlayerID]wire.Person{},
		wrongSince: map[sight]span{}, decoder: wire.Decoder{Sender: wire.FromServer},
	}
}

// welcomed reports whether the stream has started.
func (p *player) welcomed() bool { return p.others[p.id] != nil }

func (r *run) onPacket(packet motorpool.Packet) {
	p := r.player(packet.To)
	r.digest = crc32.Update(r.digest, crc32.IEEETable, packet.Data)
	switch p.bytes += len(packet.Data); {
	case p.unconnected:
		r.fail("%v has no connection, and was sent a packet", p)
	case packet.Channel == core.Unreliable && len(packet.Data) > wire.MaxUnreliable:
		r.fail("%v was sent an unreliable packet of %d bytes", p, len(packet.Data))
	case bytes.Contains(packet.Data, []byte(secret)):
		r.fail("%v was sent a secret in %q", p, packet.Data)
	}
	p.streamed = p.streamed[:0]
	for rest := packet.Data; len(rest) > 0; {
		var frame []byte
		if frame, rest = wire.Split(rest, 0); wire.Kind(frame[0]) == new(wire.Model).Kind() {
			continue // it is slow to parse, and the replica checks it
		}
		messages, err := p.decoder.Decode(frame)
		r.must(err)
		p.reflect(messages[0])
	}
	for _, id := range p.streamed {
		if !p.backlogged {
			p.checkWhole(id)
		}
	}
}

func (p *player) reflect(message wire.Message) {
	p.checkNames(message)
	switch m := message.(type) {
	case *wire.Create:
		if p.vehicles[m.ID] != nil {
			p.run.fail("%v was sent vehicle %d twice", p, m.ID)
		}
		v := &wire.Create{State: m.State, Handle: m.Handle}
		p.vehicles[m.ID], p.handles[m.Handle] = v, v
		p.noteStreamed(m.ID)
		p.seat(v, m.Occupants)
		p.checkPublic(m.Props)
	case *wire.Batch:
		for i := range m.Records {
			if v := p.handles[m.Records[i].Handle]; v == nil || v.Holder == p.id {
				p.run.fail("%v was sent motion that is its own or out of view: %+v", p, m.Records[i])
			}
		}
	case wire.VehicleChange:
		v := p.vehicles[wire.VehicleOf(m)]
		if v == nil {
			p.run.fail("%v was sent %T %+v about a vehicle out of view", p, m, m)
		}
		p.reflectChange(v, m)
	default:
		p.reflectPlayers(m)
	}
}

// noteStreamed is for packets. A direct player's assemblies need be whole only after the tick.
func (p *player) noteStreamed(id core.VehicleID) {
	if p.client != nil {
		p.streamed = append(p.streamed, id)
	}
}

func (p *player) reflectChange(v *wire.Create, change wire.VehicleChange) {
	revision, epoch := v.Revision, v.Epoch
	switch m := change.(type) {
	case *wire.Remove:
		p.seat(v, nil)
		delete(p.vehicles, v.ID)
		delete(p.handles, v.Handle)
		delete(p.attachments, v.ID)
		p.noteStreamed(v.ID)
	case *wire.Attachment:
		if p.attachments[v.ID] = m.Attachment; m.Parent == 0 {
			delete(p.attachments, v.ID)
		}
	case *wire.Trim:
		v.Revision, v.Trim = m.Revision, m.Trim
	case *wire.Tuning:
		v.Tuning = m.Tuning
	case *wire.Fuel:
		v.Fuel = m.Fuel
	case *wire.Appearance:
		v.Appearance = m.Appearance
	case *wire.Damage:
		v.Revision, v.DamageStamp, v.Damage = m.Revision, m.Stamp, m.State
	case *wire.Seats:
		v.Revision = m.Revision
		p.seat(v, m.Occupants)
	case *wire.Authority:
		delete(p.handles, v.Handle)
		v.Holder, v.Epoch, v.Motion, v.Handle, p.handles[m.Handle] = m.Holder, m.Epoch, m.Motion, m.Handle, v
	case *wire.Simulation:
		v.Mode, v.Seats, v.Physics = m.Mode, m.Seats, m.Physics
	case *wire.Motion:
		v.Motion = m.Motion
	case *wire.VehicleProp:
		v.Props = v.Props.Apply(m.Change)
		p.checkPublic(v.Props)
	}
	if v.Revision < revision || v.Epoch < epoch {
		p.run.fail("%v was sent %+v after revision %d and epoch %d", p, change, revision, epoch)
	}
}

func (p *player) reflectPlayers(message wire.Message) {
	switch m := message.(type) {
	case *wire.PlayerCreate:
		if p.others[m.Player] != nil {
			p.run.fail("%v was sent player %d twice", p, m.Player)
		}
		kept := *m
		p.others[m.Player] = &kept
		p.checkPublic(m.Props)
	case *wire.PlayerRemove:
		delete(p.others, p.other(m.Player, m).Player)
		delete(p.poses, m.Player)
	case *wire.Person:
		p.poses[p.other(m.Player, m).Player] = *m
	case *wire.People:
		for i := range m.Records {
			p.checkRecord(&m.Records[i])
		}
	case *wire.Placement:
		p.placement = m.Sequence
	case *wire.Stats:
		p.other(m.Player, m).State = m.State
	case *wire.Life:
		p.other(m.Player, m).Life = m.Life
	case *wire.Hit:
		p.other(m.Victim, m)
	case *wire.PlayerProp:
		other := p.other(m.Player, m)
		other.Props = other.Props.Apply(m.Change)
		p.checkPublic(other.Props)
	}
}

// checkRecord requires a pose to be of somebody in view.
func (p *player) checkRecord(record *wire.PersonRecord) {
	for id := range p.poses {
		if p.poses[id].Handle == record.Handle {
			return
		}
	}
	p.run.fail("%v was sent a pose of somebody out of view: %+v", p, *record)
}

// other returns the player that a message is about, who must be in view.
func (p *player) other(id core.PlayerID, message wire.Message) *wire.PlayerCreate {
	if p.others[id] == nil {
		p.run.fail("%v was sent %T %+v about a player out of view", p, message, message)
	}
	return p.others[id]
}

func (p *player) seat(v *wire.Create, occupants []occupancy.Occupant) {
	if v.Occupants = slices.Clone(occupants); p.place.Vehicle == v.ID {
		p.place = occupancy.Place{}
	}
	for _, o := range occupants {
		if o.Player == p.id {
			p.place = occupancy.Place{Vehicle: v.ID, Seat: o.Seat}
		}
	}
}

func (p *player) checkPublic(bag props.Bag) {
	for prop := range bag.All() {
		if prop.Value == secret {
			p.run.fail("%v was sent the server-only %q", p, prop.Key)
		}
	}
}
