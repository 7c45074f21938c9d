package node

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/entity"
)

// exchange takes committed crossings to their destinations, and adopts each once.
type exchange struct {
	*base
	members  *members
	holdings *holdings
	router   *router
	strays   outbox // what this node has made outside its regions; no log has it
	// owed has the nodes that wait for a receipt.
	owed map[regionIndex]map[origin]ID

	onAdopted func(root border.Ref, r regionIndex)
}

// poll offers what has no receipt yet.
func (e *exchange) poll() {
	e.offerDue(&e.strays)
	for h := range e.holdings.all() {
		e.offerDue(&h.outbox)
	}
}

func (e *exchange) offerDue(o *outbox) {
	for _, m := range o.dueOffers(e.now()) {
		if e.holdings.byRegion[m.To] != nil {
			e.fail(e.receiveOffer(e.self, &m))
		} else if node := e.members.runner(m.To); node != 0 {
			e.mail.send(node, &m)
		}
	}
}

// noteStored sends the receipts and offers that have waited for a record.
func (e *exchange) noteStored(h *holding) {
	owed := e.owed[h.Region]
	for _, from := range sortedKeys(owed) {
		e.sendReceipt(owed[from], h, from)
		if h.stored[from] == h.adopted[from].Number {
			delete(owed, from)
		}
	}
	e.offerDue(&h.outbox)
}

func (e *exchange) sendReceipt(node ID, h *holding, from origin) {
	m := &receipt{from, h.Region, h.stored[from]}
	if node == e.self {
		e.receiveReceipt(m)
	} else {
		e.mail.send(node, m)
	}
}

func (e *exchange) receiveReceipt(m *receipt) {
	if m.From == e.strays.from {
		e.strays.confirm(m.To, m.Number)
	}
	for h := range e.holdings.all() {
		if h.outbox.from == m.From {
			h.outbox.confirm(m.To, m.Number)
		}
	}
}

func (e *exchange) receiveOffer(sender ID, m *offer) error {
	h := e.holdings.byRegion[m.To]
	if h == nil || !h.isHeld() {
		return nil
	}
	if m.Number <= h.stored[m.From] {
		e.sendReceipt(sender, h, m.From)
		return nil
	}
	if m.Number != max(h.adopted[m.From].Number, m.Confirmed)+1 || h.arrivalBytes > maxRecord {
		return nil
	}
	if len(m.Freed) > 0 {
		h.noteGone(m.Freed...)
	} else if err := e.adopt(h, m); err != nil {
		return err
	}
	h.adopted[m.From] = adoptedCount{m.From, m.Number, e.clock.Now()}
	h.arrivals = append(h.arrivals, m.Refs...)
	h.arrivalBytes += len(m.Data)
	h.hasAdopted = true
	if e.owed[h.Region] == nil {
		e.owed[h.Region] = map[origin]ID{}
	}
	e.owed[h.Region][m.From] = sender
	if len(m.Refs) > 0 {
		e.announce(m)
	}
	return nil
}

func (e *exchange) adopt(h *holding, m *offer) error {
	hs := e.holdings
	if m.local {
		for _, ref := range m.Refs {
			hs.noteArrival(ref, h)
		}
		return nil
	}
	// An earlier owner of either region may have gone on with them, and issued epochs and revisions.
	recovered := m.Recovered || m.Time < h.outbox.recoveredAt
	roots, err := e.port.Adopt(border.Adoption{Recovered: recovered, Skip: func(ref border.Ref) bool { return !slices.Contains(m.Refs, ref) }}, m.Data)
	if err != nil {
		return err
	}
	for _, ref := range m.Refs {
		hs.settle(ref, h)
	}
	for _, root := range roots {
		e.onAdopted(root, h.Region)
	}
	return nil
}

func (e *exchange) announce(m *offer) {
	event := Crossed{To: e.layout.name(m.To), Took: max(e.clock.Now().Sub(m.Time), 0)}
	if from, isRegion := m.From.region(); isRegion {
		event.From = e.layout.name(from)
	}
	for _, ref := range m.Refs {
		if m.Pinned {
			e.router.pin(ref)
		}
		if ref.Kind == entity.Vehicle {
			event.Vehicles = append(event.Vehicles, core.VehicleID(ref.ID))
		} else {
			event.Players = append(event.Players, core.PlayerID(ref.ID))
		}
	}
	e.metrics.CrossingsIn++
	e.metrics.Crossing = event.Took
	e.raise(event)
}

// isOffering reports whether something that has left this node may not have reached a region yet.
func (e *exchange) isOffering(to regionIndex) bool {
	return e.strays.isOffering(to) || slices.ContainsFunc(e.holdings.byRegion, func(h *holding) bool { return h != nil && h.outbox.isOffering(to) })
}
