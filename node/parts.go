package node

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/entity"
)

// parts joins the parts of a node, and has them work in order.
type parts struct {
	shared       *base
	registration *registration
	members      *members
	clockSync    *clockSync
	candidates   *candidates
	holdings     *holdings
	keys         *keyGuard
	sightings    *sightings
	departures   *departures
	exchange     *exchange
	publisher    *publisher
	follower     *follower
	caller       *caller
	callee       *callee
	sendRelayed  func(ID, []byte) // made once, as that allocates
	broken       error            // a relayed message, which the next Receive reports
}

func assemble(b *base, config *Config, findKey func(string) (core.VehicleID, bool)) parts {
	regions := len(config.Regions)
	m := &members{base: b, owners: make([]owner, regions)}
	hs := &holdings{
		base: b, members: m, byRegion: make([]*holding, regions),
		homes: map[border.Ref]*holding{}, moving: set[border.Ref]{}, keysOfRemoved: map[border.Ref]string{},
	}
	keys := &keyGuard{holdings: hs, find: findKey}
	b.port.GuardKeys(keys.grant)
	hs.beforeDrop = keys.settleGranted
	r := &router{base: b, margin: config.Margin, meetings: map[border.Ref]regionIndex{}, pinned: map[border.Ref]core.Time{}}
	e := &exchange{base: b, members: m, holdings: hs, router: r, owed: map[regionIndex]map[origin]ID{}}
	d := &departures{base: b, members: m, holdings: hs, router: r, strays: &e.strays, unsettled: set[border.Ref]{}}
	pub := &publisher{base: b, members: m, holdings: hs, departures: d, viewRange: b.port.ViewRange(), feeds: set[border.Feed]{}}
	f := &follower{
		base: b, members: m, publisher: pub, viewSteps: viewStepsFor(pub.viewRange),
		viewed: set[cell]{}, wanted: map[cell]uint64{}, followed: set[border.Feed]{}, sources: map[ID]*source{},
	}
	callee := &callee{base: b, holdings: hs, keys: keys, handle: config.Handle, answered: map[callKey]answer{}}
	if callee.handle == nil {
		callee.handle = refuseCall
	}
	p := parts{
		shared: b, registration: newRegistration(b), members: m, clockSync: &clockSync{base: b, members: m},
		candidates: &candidates{base: b, members: m, holdings: hs, byRegion: make([]*candidate, regions)},
		holdings:   hs, keys: keys, sightings: &sightings{base: b}, departures: d, exchange: e, publisher: pub, follower: f,
		caller: &caller{base: b, callee: callee}, callee: callee,
	}
	envelope := new(relayed)
	p.sendRelayed = func(to ID, data []byte) {
		envelope.Data = data
		b.mail.send(to, envelope)
	}
	m.onTerm, hs.onStored, hs.onDropped, pub.onNewFeed = p.noteTerm, e.noteStored, p.noteDropped, f.noteOwnFeed
	e.onAdopted, p.registration.onFirst = pub.noteAdoption, p.start
	return p
}

// start follows the registration.
func (p *parts) start() {
	b := p.shared
	b.mail.self = b.self
	p.exchange.strays.from = originOf(b.self)
	b.port.Relay.Start(relayView{p.members, p.departures})
	b.transport.Listen(b.self)
}

// noteTerm lets go of what a region's former owner had. The guests that the new one sends soon enough stay.
func (p *parts) noteTerm(r regionIndex) {
	if h := p.holdings.byRegion[r]; h != nil && !h.released && h.Term < p.members.owners[r].term {
		p.holdings.loseAll()
	}
	p.follower.unfollow(func(feed border.Feed) bool { return regionOf(feed) == r })
}

// noteDropped keeps what this node had in a region in view, until noteTerm lets go of it.
func (p *parts) noteDropped(r regionIndex) {
	for _, feed := range p.publisher.drop(r) {
		p.follower.setFollowed(feed, true)
	}
}

func (p *parts) dispatch(from ID, m message, arrived core.Time) error {
	switch m := m.(type) {
	case *heartbeat:
		if m.Sent != 0 {
			p.clockSync.noteHeartbeat(m.Sent, arrived)
		}
		p.members.receive(from, m, arrived)
		p.publisher.syncSubscribers()
	case *ping:
		p.clockSync.receivePing(from, m, arrived)
	case *pong:
		p.clockSync.receivePong(from, m, arrived)
	case *handOver:
		if h := p.holdings.byRegion[m.Region]; h != nil && h.claim == m.claim {
			p.holdings.close(h)
		}
	case *approach:
		p.departures.unsettled.add(m.Root)
	case *offer:
		return p.exchange.receiveOffer(from, m)
	case *receipt:
		p.exchange.receiveReceipt(m)
	case *interest:
		p.publisher.receiveInterest(from, m)
	case *batch:
		if p.shared.clock.isRunning() {
			return p.follower.receiveBatch(from, m)
		}
	case *resend:
		p.publisher.receiveResend(from, m)
	case *relayed:
		return p.shared.port.Relay.Receive(from, m.Data)
	case *sighting:
		p.sightings.receive(m)
	case *search:
		p.callee.receiveSearch(from, m)
	case *found:
		p.caller.receiveFound(from, m)
	case *request:
		p.callee.queue = append(p.callee.queue, incomingCall{from, m})
	case *reply:
		p.caller.receiveReply(m)
	}
	return nil
}

// poll does what comes before a tick.
func (p *parts) poll() {
	p.publisher.syncSubscribers()
	p.candidates.poll()
	for h := range p.holdings.all() {
		h.log.poll()
	}
	p.exchange.poll()
	p.broken = cmp.Or(p.broken, p.shared.port.Relay.Step())
	p.callee.poll()
	p.caller.poll()
	p.sightings.poll()
}

// flush does what comes after a tick.
func (p *parts) flush(frozen bool) {
	p.keys.settleGranted()
	p.publisher.publish()
	p.holdings.write(!frozen && p.departures.start())
	p.exchange.poll()
	for i := range p.members.owners {
		r := regionIndex(i)
		p.follower.setFollowed(transitFeed(r), p.members.runner(r) == 0 || p.exchange.isOffering(r))
	}
	p.follower.updateInterest()
}

func (p *parts) send() {
	p.shared.port.Relay.Flush(p.sendRelayed)
	p.shared.mail.flush()
}

// relayView is the cluster as the relay of players' requests needs it.
type relayView struct {
	members    *members
	departures *departures
}

func (v relayView) Self() ID { return v.members.self }

func (v relayView) Peers() []ID { return v.members.ids }

func (v relayView) Owner(guest entity.Row) ID {
	if r, known := v.regionOf(guest); known {
		return v.members.owners[r].node
	}
	return 0
}

func (v relayView) Meet(own, guest entity.Row) {
	if r, known := v.regionOf(guest); known {
		v.departures.meet(v.members.port.UnitAt(own).Root, r)
	}
}

func (v relayView) regionOf(guest entity.Row) (regionIndex, bool) {
	feed := v.members.port.UnitAt(guest).Feed
	return regionOf(feed), feed != 0 && v.members.layout.has(regionOf(feed))
}
