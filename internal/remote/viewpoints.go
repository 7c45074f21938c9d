package remote

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// followWait is how long a viewpoint waits for a guest of what it is to follow, which may need a recovery.
const followWait = 6 * time.Second

// viewpoints takes a player's viewpoint to the node with the connection. That looks from the spot, which brings it the guest to follow.
type viewpoints struct {
	*shared
	people  *people
	waiting []waitingViewpoint
}

type waitingViewpoint struct {
	*viewpoint
	viewer *person
	until  core.Time
}

// IsConnectedElsewhere implements [session.Cluster].
func (vs *viewpoints) IsConnectedElsewhere(id core.PlayerID) bool {
	return vs.connectedElsewhere(id) != nil
}

// SendViewpoint implements [session.Cluster].
func (vs *viewpoints) SendViewpoint(to core.PlayerID, spot entity.Spot, followed entity.Row) {
	m := &viewpoint{viewer: to, away: true, spot: spot}
	if followed != entity.None {
		m.vehicle, m.player = vs.Table.At(followed).IDs()
	}
	vs.send(m)
}

// SendViewpointReset implements [session.Cluster].
func (vs *viewpoints) SendViewpointReset(to core.PlayerID) { vs.send(&viewpoint{viewer: to}) }

func (vs *viewpoints) send(m *viewpoint) {
	e := vs.connectedElsewhere(m.viewer)
	m.opened = e.opened
	vs.links.send(e.home, m)
}

func (vs *viewpoints) receive(m *viewpoint) {
	p := vs.people.findConnection(m.viewer, m.opened)
	if p == nil {
		return
	}
	vs.waiting = slices.DeleteFunc(vs.waiting, func(w waitingViewpoint) bool { return w.viewer == p })
	if !m.away {
		vs.Views.Viewpoints.Reset(p.Row)
		return
	}
	_ = vs.Views.Viewpoints.Set(p.Row, m.spot, entity.None) // the player has a connection
	if m.vehicle != 0 || m.player != 0 {
		vs.waiting = append(vs.waiting, waitingViewpoint{m, p, vs.Clock.Now().Add(followWait)})
	}
}

func (vs *viewpoints) step() {
	vs.waiting = slices.DeleteFunc(vs.waiting, func(w waitingViewpoint) bool { return !vs.isWanted(w) || vs.follow(w) })
}

// isWanted is false once the host has given the player another viewpoint here.
func (vs *viewpoints) isWanted(w waitingViewpoint) bool {
	if vs.Clock.Now() >= w.until || !vs.people.isConnectedHere(w.viewer) {
		return false
	}
	spot, followed, away := vs.Views.Viewpoints.Get(w.viewer.Row)
	return away && followed == entity.None && spot == w.spot
}

// follow reports whether what is to be followed has come.
func (vs *viewpoints) follow(w waitingViewpoint) bool {
	followed := vs.Table.Person(w.player)
	if row, exists := vs.Table.Vehicle(w.vehicle); exists {
		followed = row
	}
	if followed == entity.None {
		return false
	}
	_ = vs.Views.Viewpoints.Set(w.viewer.Row, w.spot, followed) // if that has been hidden since, the viewpoint stays
	return true
}
