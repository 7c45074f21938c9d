// Package roster knows the players of a world, and where each one is.
package roster

import (
	"cmp"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Slot is a player's index in the dense tables of the world's parts. It is reused.
type Slot uint32

// Spot is a position in a bucket.
type Spot struct {
	Bucket   core.Bucket
	Position geom.Vec
}

// Player is one entry of the roster.
type Player struct {
	ID     core.PlayerID
	Slot   Slot
	Direct bool
	Left   bool // the entry only waits for the streamer to see that

	Seated  bool
	Seat    occupancy.Seat
	Vehicle vehicles.Slot

	Props props.Bag

	Placement wire.Sequence // counts the times that the server has put the player somewhere
	dead      bool          // by the word of a host that keeps no stats
	changes   Changes
	foot      Spot // while not seated
	odometer  authority.Odometer
	saved     *Unsaved // as the host last drained it
}

// Config sets up a roster.
type Config struct {
	Clock      core.Clock
	Journal    *core.Journal
	Vehicles   *vehicles.Registry
	Stats      stats.Config
	MaxPlayers int
	WalkSpeed  float64 // m/s; 0 refuses clients' reports
}

// Roster holds the players.
type Roster struct {
	Stats *stats.Ledger

	config   Config
	feed     *vehicles.Feed
	byID     map[core.PlayerID]*Player
	players  []*Player // by slot
	free     []Slot
	changed  []*Player
	passages []Passage
	saving   saving
}

// New returns an empty roster.
func New(config Config) (r *Roster, err error) {
	r = &Roster{config: config, feed: config.Vehicles.Feed(), byID: map[core.PlayerID]*Player{}}
	ledger := config.Stats
	ledger.Clock, ledger.Journal, ledger.Feed, ledger.Embedder = config.Clock, config.Journal, true, embedder{r}
	r.Stats, err = stats.New(ledger)
	return r, err
}

// Join adds a player on foot.
func (r *Roster) Join(id core.PlayerID, spot Spot, direct bool) (*Player, error) {
	if err := cmp.Or(r.config.Journal.Admit(), r.checkNewcomer(id), authority.CheckPosition("position", spot.Position)); err != nil {
		return nil, err
	}
	if err := r.Stats.Add(id); err != nil {
		return nil, err
	}
	slot := Slot(len(r.players))
	if last := len(r.free) - 1; last >= 0 {
		slot, r.free = r.free[last], r.free[:last]
	}
	p := &Player{ID: id, Slot: slot, Direct: direct}
	p.odometer = authority.NewOdometer(r.config.WalkSpeed, spot.Position, r.config.Clock.Now())
	*dense.At(&r.players, slot), r.byID[id] = p, p
	r.place(p, spot)
	r.config.Journal.Record(core.PlayerJoined{Player: id})
	return p, r.config.Vehicles.Rejoin(id)
}

func (r *Roster) checkNewcomer(id core.PlayerID) error {
	switch {
	case id == 0:
		return core.ErrOutOfRange.Because("player is 0, and must be any other number")
	case r.byID[id] != nil:
		return core.ErrAlreadyJoined
	case len(r.byID) >= r.config.MaxPlayers:
		return core.ErrLimit.Because("MaxPlayers is %d", r.config.MaxPlayers)
	}
	return nil
}

// Leave takes a player out, and frees the seat and the lease.
func (r *Roster) Leave(id core.PlayerID) error {
	p, err := r.Find(id)
	if err != nil {
		return err
	}
	if err := r.config.Vehicles.Leave(id); err != nil {
		return err
	}
	r.Sync()
	if p.Left = true; r.saving.on {
		r.saving.left = append(r.saving.left, r.unsaved(p))
	}
	delete(r.byID, id)
	r.mark(p, Left)
	r.config.Journal.Record(core.PlayerLeft{Player: id})
	return r.Stats.Remove(id)
}

// Release frees a player's seat and lease.
func (r *Roster) Release(p *Player, reason vehicles.Reason) error {
	err := r.config.Vehicles.Release(p.ID, reason)
	r.Sync()
	return err
}

// Tick regenerates, and ends the assigned leases whose holders have strayed.
func (r *Roster) Tick() {
	_ = r.Stats.Tick() // a full queue only puts its events off
	for id, holder := range r.config.Vehicles.AssignedLeases() {
		p, _ := r.Find(holder)                       // a lease goes when its holder does
		_ = r.config.Vehicles.Tether(r.Actor(p), id) // and when its vehicle does
	}
}

// Find returns a player, with every change of seat so far applied.
func (r *Roster) Find(id core.PlayerID) (*Player, error) {
	r.Sync()
	if p := r.byID[id]; p != nil {
		return p, nil
	}
	return nil, core.ErrUnknownPlayer
}

// At returns the player in a slot that is in use.
func (r *Roster) At(slot Slot) *Player { return r.players[slot] }

// Count returns how many players there are.
func (r *Roster) Count() int { return len(r.byID) }

// IDs returns the players in order.
func (r *Roster) IDs() []core.PlayerID { return slices.Sorted(maps.Keys(r.byID)) }

// Locate returns where a player is: on foot, or at the seat.
func (r *Roster) Locate(p *Player) Spot {
	if p.Seated {
		return Spot{r.feed.At(p.Vehicle).Bucket, r.feed.SeatPosition(p.Vehicle, p.Seat)}
	}
	return p.foot
}

// Actor returns a player as the vehicles' rules see them.
func (r *Roster) Actor(p *Player) vehicles.Actor {
	spot := r.Locate(p)
	return vehicles.Actor{ID: p.ID, Bucket: spot.Bucket, Position: spot.Position, Dead: p.dead || r.Stats.IsDead(p.ID)}
}
