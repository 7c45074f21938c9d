package node

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/pack"
)

// message is what one node tells another. Any may be lost, repeated or overtaken.
type message interface {
	kind() kind
	pack(*pack.Coder)
}

// located is a message that names regions.
type located interface{ fits(*layout) bool }

type kind uint8

const (
	kindHeartbeat kind = iota + 1
	kindPing
	kindPong
	kindHandOver
	kindOffer
	kindReceipt
	kindInterest
	kindBatch
	kindResend
	kindRelayed
	kindSearch
	kindFound
	kindRequest
	kindReply
	kindApproach
	kindSighting
)

func (k kind) newMessage() message {
	switch k {
	case kindHeartbeat:
		return new(heartbeat)
	case kindPing:
		return new(ping)
	case kindPong:
		return new(pong)
	case kindHandOver:
		return new(handOver)
	case kindOffer:
		return new(offer)
	case kindReceipt:
		return new(receipt)
	case kindInterest:
		return new(interest)
	case kindBatch:
		return new(batch)
	case kindResend:
		return new(resend)
	case kindRelayed:
		return new(relayed)
	case kindSearch:
		return new(search)
	case kindFound:
		return new(found)
	case kindRequest:
		return new(request)
	case kindReply:
		return new(reply)
	case kindApproach:
		return new(approach)
	case kindSighting:
		return new(sighting)
	}
	return nil
}

// heartbeat says that a node lives, and what it runs.
type heartbeat struct {
	Number uint64
	Sent   core.Time // on the shared clock
	Status status
	Claims []claim
}

// claim names one time of owning a region.
type claim struct {
	Region regionIndex
	Term   Sequence
}

func (cl *claim) pack(c *pack.Coder) {
	pack.Uint(c, &cl.Region)
	pack.Uint(c, &cl.Term)
}

func (cl *claim) fits(l *layout) bool { return l.has(cl.Region) }

func (*heartbeat) kind() kind { return kindHeartbeat }

func (m *heartbeat) pack(c *pack.Coder) {
	pack.Uint(c, &m.Number)
	c.Times(&m.Sent)
	pack.Uint(c, &m.Status)
	pack.List(c, &m.Claims, func(cl *claim) { cl.pack(c) })
}

func (m *heartbeat) fits(l *layout) bool {
	return !slices.ContainsFunc(m.Claims, func(cl claim) bool { return !cl.fits(l) })
}

// ping asks for the time.
type ping struct {
	Sent core.Time // on the sender's local clock
}

func (*ping) kind() kind           { return kindPing }
func (m *ping) pack(c *pack.Coder) { c.Times(&m.Sent) }

// pong answers a ping.
type pong struct {
	Ping          core.Time
	Arrived, Sent core.Time // on the shared clock
}

func (*pong) kind() kind           { return kindPong }
func (m *pong) pack(c *pack.Coder) { c.Times(&m.Ping, &m.Arrived, &m.Sent) }

// handOver asks an owner to release a region, whose log the sender has read.
type handOver struct{ claim }

func (*handOver) kind() kind { return kindHandOver }

// approach tells the owner of a resting vehicle that one of the sender's is about to touch it.
type approach struct{ Root border.Ref }

func (*approach) kind() kind           { return kindApproach }
func (m *approach) pack(c *pack.Coder) { m.Root.Pack(c) }

// offer brings a committed crossing to its destination.
type offer struct {
	From      origin
	Confirmed uint64 // the last number that the source has a receipt for
	Recovered bool   // the source has been recovered since
	crossing
}

func (*offer) kind() kind { return kindOffer }

func (m *offer) pack(c *pack.Coder) {
	pack.Uint(c, &m.From)
	pack.Uint(c, &m.Confirmed)
	c.Bools(&m.Recovered)
	m.crossing.pack(c)
}

func (m *offer) fits(l *layout) bool {
	from, isRegion := m.From.region()
	return l.has(m.To) && (!isRegion || l.has(from))
}

// receipt says that a region's log has an origin's crossings up to a number.
type receipt struct {
	From   origin
	To     regionIndex
	Number uint64
}

func (*receipt) kind() kind { return kindReceipt }

func (m *receipt) pack(c *pack.Coder) {
	pack.Uint(c, &m.From)
	pack.Uint(c, &m.To)
	pack.Uint(c, &m.Number)
}

// interest lists all cells that the sender wants guests from.
type interest struct {
	Version uint64
	Cells   []wantedCell
}

type wantedCell struct {
	Cell  cell
	Since uint64 // the version that added it
}

func (*interest) kind() kind { return kindInterest }

func (m *interest) pack(c *pack.Coder) {
	pack.Uint(c, &m.Version)
	pack.List(c, &m.Cells, func(w *wantedCell) {
		pack.Uint(c, &w.Cell)
		pack.Uint(c, &w.Since)
	})
}

// batch has one tick's updates of the feeds that its receiver wants.
type batch struct {
	Session  uint64 // rises when the sender has forgotten what it sent
	Number   uint64 // in the session, from 1
	Covers   uint64 // it makes up for any batch that was lost from this number on
	Interest uint64 // the version that it goes by
	Sent     core.Time
	Updates  []update
}

type update struct {
	Feed border.Feed
	Term Sequence
	Data []byte
}

func (*batch) kind() kind { return kindBatch }

func (m *batch) pack(c *pack.Coder) {
	pack.Uint(c, &m.Session, &m.Number, &m.Covers, &m.Interest)
	c.Times(&m.Sent)
	pack.List(c, &m.Updates, func(u *update) {
		pack.Uint(c, &u.Feed)
		pack.Uint(c, &u.Term)
		c.Blob(&u.Data)
	})
}

func (m *batch) fits(l *layout) bool {
	return !slices.ContainsFunc(m.Updates, func(u update) bool { return !l.has(regionOf(u.Feed)) })
}

// resend asks for the whole of each feed that was in a batch from some number on.
type resend struct{ Session, From uint64 }

func (*resend) kind() kind           { return kindResend }
func (m *resend) pack(c *pack.Coder) { pack.Uint(c, &m.Session, &m.From) }

// relayed carries players' requests and their answers.
type relayed struct{ Data []byte }

func (*relayed) kind() kind           { return kindRelayed }
func (m *relayed) pack(c *pack.Coder) { c.Blob(&m.Data) }

// sighting lists guests that the sender's players have in view.
type sighting struct{ Vehicles []core.VehicleID }

func (*sighting) kind() kind { return kindSighting }

func (m *sighting) pack(c *pack.Coder) {
	pack.List(c, &m.Vehicles, func(id *core.VehicleID) { pack.Uint(c, id) })
}

// search asks who owns the target of a call.
type search struct {
	Call   uint64
	Target target
}

// target is an entity, a stable key or a node.
type target struct {
	Ref  border.Ref
	Key  string
	Node ID
}

func (*search) kind() kind { return kindSearch }

func (m *search) pack(c *pack.Coder) {
	pack.Uint(c, &m.Call)
	pack.Text(c, &m.Target.Key)
	pack.Uint(c, &m.Target.Node)
	if m.Target.Key == "" && m.Target.Node == 0 {
		m.Target.Ref.Pack(c)
	}
}

// found is the owner's answer to a search.
type found struct{ Call uint64 }

func (*found) kind() kind           { return kindFound }
func (m *found) pack(c *pack.Coder) { pack.Uint(c, &m.Call) }

// request asks one node to run a call.
type request struct {
	search
	Deadline core.Time // on the shared clock
	Data     []byte
}

func (*request) kind() kind { return kindRequest }

func (m *request) pack(c *pack.Coder) {
	m.search.pack(c)
	c.Times(&m.Deadline)
	c.Blob(&m.Data)
}

// reply answers a request.
type reply struct {
	Call      uint64
	Elsewhere bool // the sender does not own the target, and will never run this request
	Failed    bool
	Code      core.Code
	Detail    string
	Data      []byte
}

func (*reply) kind() kind { return kindReply }

func (m *reply) pack(c *pack.Coder) {
	pack.Uint(c, &m.Call)
	c.Bools(&m.Elsewhere, &m.Failed)
	pack.Text(c, &m.Code)
	pack.Text(c, &m.Detail)
	c.Blob(&m.Data)
}
