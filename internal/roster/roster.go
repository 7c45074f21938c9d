// Package roster knows the players of a world, and where each one is.
package roster

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// Player is what the roster keeps of a player beside the row.
type Player struct {
	*entity.Entity
	ID    core.PlayerID
	Props props.Bag
	// AnnouncedLife is the revision of its life that the last death announced.
	AnnouncedLife core.Revision
	// Snaps counts the times that it has joined, been teleported or respawned.
	Snaps uint32
	// MaxSpeed is the walking limit in m/s while its pose is the client's word, and otherwise 0.
	MaxSpeed float64

	speedometer speedometer
	dead        bool // by the word of a host that keeps no stats
	walker      walker
	saved       *Unsaved // as the host last drained it
}

// Config sets up a roster.
type Config struct {
	Clock      core.Clock
	Journal    *journal.Journal
	Table      *entity.Table
	Vehicles   *vehicles.Registry
	Decks      Decks
	StandIn    *physics.Model // the shape of a vehicle without a model
	Stats      stats.Config
	Up         geom.Up
	MaxPlayers int
	WalkSpeed  float64 // m/s; 0 refuses clients' reports
}

// Roster holds the players.
type Roster struct {
	Stats *stats.Ledger

	config  Config
	table   *entity.Table
	players []*Player // by row
	saving  saving
}

// New returns an empty roster.
func New(config Config) (r *Roster, err error) {
	r = &Roster{config: config, table: config.Table}
	r.table.SetUp(config.Up)
	config.Stats.Clock = config.Clock
	r.Stats, err = stats.Embed(config.Stats, config.Table, config.Journal, r.finishTransition)
	return r, err
}

// Join adds a player on foot, or in the seat that was held.
func (r *Roster) Join(id core.PlayerID, spot entity.Spot) (*Player, error) {
	if err := cmp.Or(r.config.Journal.CheckRoom(), r.checkNewcomer(id), bounds.CheckPosition("position", spot.Position)); err != nil {
		return nil, err
	}
	if err := r.Stats.Add(id); err != nil {
		return nil, err
	}
	now := r.config.Clock.Now()
	p := &Player{Entity: r.table.AddPerson(id, spot, now), ID: id}
	p.walker.odometer = authority.NewOdometer(r.config.WalkSpeed, spot.Position, now)
	*dense.At(&r.players, p.Row) = p
	r.put(p, spot)
	r.config.Journal.Record(core.PlayerJoined{Player: id})
	return p, r.config.Vehicles.Rejoin(id)
}

func (r *Roster) checkNewcomer(id core.PlayerID) error {
	switch {
	case id == 0:
		return core.ErrOutOfRange.Because("player is 0, and must be any other number")
	case r.table.Person(id) != entity.None:
		return core.ErrAlreadyJoined
	case r.table.People() >= r.config.MaxPlayers:
		return core.ErrLimit.Because("MaxPlayers is %d", r.config.MaxPlayers)
	}
	return r.table.CheckRoom(1)
}

// Leave takes a player out, and frees the seat and the lease.
func (r *Roster) Leave(p *Player) error {
	if err := r.config.Vehicles.Leave(p.ID); err != nil {
		return err
	}
	r.table.Remove(p.Row)
	r.players[p.Row] = nil
	if r.saving.on {
		r.saving.left = append(r.saving.left, r.unsaved(p))
	}
	r.config.Journal.Record(core.PlayerLeft{Player: p.ID})
	return r.Stats.Remove(p.ID)
}

// Find returns a player.
func (r *Roster) Find(id core.PlayerID) (*Player, error) {
	if row := r.table.Person(id); row != entity.None {
		return r.players[row], nil
	}
	return nil, core.ErrUnknownPlayer
}

// At returns the player in a row.
func (r *Roster) At(row entity.Row) *Player { return r.players[row] }

// Actor returns a player as the vehicles' rules see them.
func (r *Roster) Actor(p *Player) vehicles.Actor {
	spot := r.table.Locate(p.Row)
	return vehicles.Actor{ID: p.ID, Bucket: spot.Bucket, Position: spot.Position, Dead: p.dead || r.Stats.IsDead(p.ID)}
}
