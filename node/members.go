package node

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
)

// status is what a node can do.
type status uint8

const (
	statusJoining  status = iota // it waits for the time
	statusActive                 // it takes regions
	statusFrozen                 // it keeps those that it can renew
	statusStopping               // it gives up its regions
	statusStopped
)

// members knows the other nodes and their regions, from heartbeats. It only guides routing and
// spreading: what a node may do depends on the logs alone.
type members struct {
	*base
	peers  []*peer // that are live, by id
	ids    []ID    // of those
	owners []owner // by region

	own      heartbeat // the last one sent
	sentAt   core.Time
	joinedAt core.Time
	onTerm   func(regionIndex) // called when a region has been claimed anew
}

type peer struct {
	id      ID
	status  status
	number  uint64 // of its last heartbeat
	heardAt core.Time
}

// owner is the latest claim of a region.
type owner struct {
	node    ID
	term    Sequence
	running bool // the node lives, and can prove the claim
}

// announce sends this node's heartbeat if it is due or has changed.
func (m *members) announce(s status, claims []claim) {
	changed := m.own.Number == 0 || s != m.own.Status || !slices.Equal(claims, m.own.Claims)
	if !changed && m.now().Sub(m.sentAt) < m.timing.heartbeat {
		return
	}
	if m.own.Number == 0 {
		m.joinedAt = m.now()
	}
	m.own = heartbeat{m.own.Number + 1, m.clock.Now(), s, append(m.own.Claims[:0], claims...)}
	m.sentAt = m.now()
	m.noteClaims(m.self, claims)
	m.mail.sendNow(Everyone, &m.own)
}

// hasListened reports whether this node has had the time to hear every other.
func (m *members) hasListened() bool {
	return m.own.Number > 0 && m.now().Sub(m.joinedAt) >= 2*m.timing.heartbeat
}

func (m *members) receive(from ID, beat *heartbeat, arrived core.Time) {
	i, known := slices.BinarySearch(m.ids, from)
	if !known {
		m.peers = slices.Insert(m.peers, i, &peer{id: from})
		m.ids = slices.Insert(m.ids, i, from)
	}
	if p := m.peers[i]; beat.Number > p.number {
		*p = peer{from, beat.Status, beat.Number, arrived}
		m.noteClaims(from, beat.Claims)
	}
}

// noteClaims takes all that a node runs.
func (m *members) noteClaims(node ID, claims []claim) {
	for i := range m.owners {
		if m.owners[i].node == node {
			m.owners[i].running = false
		}
	}
	for _, c := range claims {
		if m.noteTerm(node, c) {
			m.owners[c.Region].running = true
		}
	}
}

// noteTerm takes a claim that a node acts on, and reports whether it is the region's latest.
func (m *members) noteTerm(node ID, c claim) bool {
	o := &m.owners[c.Region]
	if c.Term > o.term {
		*o = owner{node, c.Term, m.isLive(node)}
		m.onTerm(c.Region)
	}
	return c.Term == o.term
}

func (m *members) isLive(node ID) bool {
	_, known := slices.BinarySearch(m.ids, node)
	return known || node == m.self
}

// dropSilent forgets the nodes that are gone.
func (m *members) dropSilent() {
	for i, p := range slices.Backward(m.peers) {
		if p.status == statusStopped || m.now().Sub(p.heardAt) > m.timing.silence {
			m.noteClaims(p.id, nil)
			m.peers = slices.Delete(m.peers, i, i+1)
			m.ids = slices.Delete(m.ids, i, i+1)
		}
	}
}

// oldest returns the live node that joined first, which may be this one.
func (m *members) oldest() ID {
	if len(m.ids) == 0 {
		return m.self
	}
	return min(m.ids[0], m.self)
}

// runner returns the node that runs a region, or 0.
func (m *members) runner(r regionIndex) ID {
	if o := m.owners[r]; o.running {
		return o.node
	}
	return 0
}

func (m *members) allRunning() bool {
	return !slices.ContainsFunc(m.owners, func(o owner) bool { return !o.running })
}

// withStatus lists the nodes that have a status, in order, this one included.
func (m *members) withStatus(s status) (nodes []ID) {
	for _, p := range m.peers {
		if p.status == s {
			nodes = append(nodes, p.id)
		}
	}
	if m.own.Status == s {
		nodes = append(nodes, m.self)
	}
	slices.SortFunc(nodes, cmp.Compare)
	return nodes
}

// plan returns who should own each region. Nodes that have heard the same make the same plan.
func (m *members) plan() []ID {
	stopping := m.withStatus(statusStopping)
	plan := make([]ID, len(m.owners))
	for r := range plan {
		if node := m.runner(regionIndex(r)); !slices.Contains(stopping, node) {
			plan[r] = node
		}
	}
	spread(plan, m.withStatus(statusActive))
	return plan
}

// spread gives each region without an owner to the node that has the fewest, and then
// moves as few as it takes for no node to have two more than another.
func spread(plan, nodes []ID) {
	if len(nodes) == 0 {
		return
	}
	regions := map[ID][]int{}
	for r, node := range plan {
		regions[node] = append(regions[node], r)
	}
	byLoad := func(a, b ID) int { return cmp.Compare(len(regions[a]), len(regions[b])) }
	assign := func(r int) {
		plan[r] = slices.MinFunc(nodes, byLoad)
		regions[plan[r]] = append(regions[plan[r]], r)
	}
	for _, r := range regions[0] {
		assign(r)
	}
	for {
		busiest := slices.MaxFunc(nodes, byLoad)
		last := len(regions[busiest]) - 1
		if last <= len(regions[slices.MinFunc(nodes, byLoad)]) {
			return
		}
		r := regions[busiest][last]
		regions[busiest] = regions[busiest][:last]
		assign(r)
	}
}
