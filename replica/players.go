package replica

import (
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/wire"
)

// walkInterval is the time between reports of the position on foot, which streaming and reach go by.
const walkInterval = 100 * time.Millisecond

type player struct{}

type walk struct {
	report wire.Walk
	unsent bool
	pacer  core.Pacer
}

// Players returns the players in view, the local one among them, in order of id.
func (r *Replica) Players() []core.PlayerID { return slices.Sorted(maps.Keys(r.players)) }

func (r *Replica) applyToPlayers(message wire.Message) {
	switch m := message.(type) {
	case *wire.PlayerCreate:
		r.players[m.Player] = &player{}
		r.journal.Record(PlayerCreated{m.Player})
	case *wire.PlayerRemove:
		if r.players[m.Player] != nil {
			delete(r.players, m.Player)
			r.journal.Record(PlayerRemoved{m.Player, m.Reason})
		}
	case *wire.Placement:
		r.journal.Record(Placed{m.Position, m.Sequence})
	}
}

// Walk gives the replica the local player's position on foot, for a server
// that accepts it. Call it every frame; it is sent ten times a second.
func (r *Replica) Walk(position geom.Vec) error {
	if err := authority.CheckPosition("position", position); err != nil {
		return err
	}
	if r.place.Vehicle != 0 {
		return core.ErrSeated
	}
	w := &r.walk
	w.report.Tick, w.report.Position, w.unsent = r.config.Clock.Now().Tick(), position, true
	return nil
}

func (r *Replica) sendWalk(now core.Time, elapsed time.Duration) {
	if w := &r.walk; w.unsent && w.report.Placement != 0 && w.pacer.Due(now, elapsed, walkInterval) {
		w.unsent = false
		r.outbox.put(core.Unreliable, &w.report)
	}
}
