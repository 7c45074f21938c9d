// Package roster knows the players of a world, and where each one is.
package roster

import (
	"cmp"
	"time"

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
	// Remote says that it joined on another node, which has its connection if there is one.
	Remote bool
	// Newcomer says that its joining has not been raised yet, as a cluster may first have to find its seat.
	Newcomer bool

	speedometer speedometer
	dead        bool // by the word of a host that keeps no stats
	walker      walker
	saved       *Unsaved // as the host last drained it
}

// Seats frees the seats of players who leave.
type Seats interface {
	LeaveHolding(player core.PlayerID, grace time.Duration) error
}

// Config sets up a roster.
type Config struct {
	Clock      core.Clock
	Journal    *journal.Journal
	Table      *entity.Table
	Vehicles   *vehicles.Registry
	Decks      Decks
	Seats      Seats
	StandIn    *physics.Model // the shape of a vehicle without a model
	Stats      stats.Config
	Up         geom.Up
	MaxPlayers int
	WalkSpeed  float64 // m/s; 0 refuses clients' reports
}

// Roster holds the players.
type Roster struct {
	Stats *stats.Ledger
	// OnTransition is told of each death and respawn. It is set in a cluster, and otherwise nil.
	OnTransition func(*Player, Transition)
	// Transit is how long ago the report that is being applied reached the node with the player's connection.
	Transit time.Duration

	config  Config
	table   *entity.Table
	players []*Player // by row
	remote  int       // how many of them are Remote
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

// Join adds a player on foot. [Roster.Welcome] must follow.
func (r *Roster) Join(id core.PlayerID, spot entity.Spot) (*Player, error) {
	if err := cmp.Or(r.config.Journal.CheckRoom(), r.checkNewcomer(id), bounds.CheckPosition("position", spot.Position)); err != nil {
		return nil, err
	}
	if err := r.Stats.Add(id); err != nil {
		return nil, err
	}
	now := r.config.Clock.Now()
	p := &Player{Entity: r.table.AddPerson(id, spot, now), ID: id, Newcomer: true}
	p.walker.odometer = authority.NewOdometer(r.config.WalkSpeed, spot.Position, now)
	*dense.At(&r.players, p.Row) = p
	r.put(p, spot)
	return p, nil
}

// Welcome raises a newcomer's joining, and puts them in the seat that was held.
func (r *Roster) Welcome(p *Player) error {
	p.Newcomer = false
	r.config.Journal.Record(core.PlayerJoined{Player: p.ID})
	return r.config.Vehicles.Rejoin(p.ID)
}

func (r *Roster) checkNewcomer(id core.PlayerID) error {
	switch {
	case id == 0:
		return core.ErrOutOfRange.Because("player is 0, and must be any other number")
	case r.table.Person(id) != entity.None:
		return core.ErrAlreadyJoined
	}
	return r.CheckRoom()
}

// CheckRoom refuses one more player. Those who joined on other nodes do not count.
func (r *Roster) CheckRoom() error {
	if r.table.People()-r.remote >= r.config.MaxPlayers {
		return core.ErrLimit.Because("MaxPlayers is %d", r.config.MaxPlayers)
	}
	return r.table.CheckRoom(1)
}

// Leave takes a player out, and frees the lease. The seat is held for at least a grace.
func (r *Roster) Leave(p *Player, grace time.Duration) error {
	if err := r.config.Seats.LeaveHolding(p.ID, grace); err != nil {
		return err
	}
	r.Drop(p)
	if !p.Newcomer {
		r.NoteLeft(r.unsaved(p))
	}
	return r.Stats.Remove(p.ID)
}

// NoteLeft raises a player's leaving, and keeps their last state for [Roster.Unsaved].
func (r *Roster) NoteLeft(last Unsaved) {
	if r.saving.on && !last.Unconnected {
		r.saving.left = append(r.saving.left, last)
	}
	r.config.Journal.Record(core.PlayerLeft{Player: last.ID})
}

// Find returns a player.
func (r *Roster) Find(id core.PlayerID) (*Player, error) {
	if row := r.table.Person(id); row != entity.None {
		return r.players[row], nil
	}
	return nil, core.ErrUnknownPlayer
}

// FindOwn returns a player who may be changed now.
func (r *Roster) FindOwn(id core.PlayerID) (*Player, error) {
	p, err := r.Find(id)
	if err == nil && p.Guest {
		err = core.ErrGuest.Because("another node owns player %d", id)
	}
	return p, cmp.Or(r.config.Journal.CheckNotFrozen(), err)
}

// At returns the player in a row.
func (r *Roster) At(row entity.Row) *Player { return r.players[row] }

// Actor returns a player as the vehicles' rules see them.
func (r *Roster) Actor(p *Player) vehicles.Actor {
	spot := r.table.Locate(p.Row)
	return vehicles.Actor{ID: p.ID, Bucket: spot.Bucket, Position: spot.Position, Dead: p.dead || r.Stats.IsDead(p.ID)}
}
