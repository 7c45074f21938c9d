package motorpool

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/props"
)

// Player is where one player is.
type Player struct {
	ID       core.PlayerID
	Bucket   core.Bucket
	Position geom.Vec        // m; for an occupant, the seat's
	Place    occupancy.Place // the zero value on foot
	Props    props.Bag
	Guest    bool // another node of a cluster owns the player
}

// Players reads and moves the players of a world.
type Players struct {
	world *World
}

// Players returns the world's players.
func (w *World) Players() Players { return Players{w} }

// Get returns a player, if joined.
func (ps Players) Get(id core.PlayerID) (Player, bool) {
	p, err := ps.world.roster.Find(id)
	if err != nil {
		return Player{}, false
	}
	spot := ps.world.table.Locate(p.Row)
	place, _ := ps.world.vehicles.PlaceOf(id)
	return Player{id, spot.Bucket, spot.Position, place, p.Props, p.Guest}, true
}

// Count returns how many players there are.
func (ps Players) Count() int { return ps.world.table.People() }

// All lists the players in order of id. The loop's body may change anything.
func (ps Players) All() iter.Seq[Player] {
	return func(yield func(Player) bool) {
		for _, id := range ps.world.table.PlayerIDs() {
			if player, joined := ps.Get(id); joined && !yield(player) {
				return
			}
		}
	}
}

// InView returns the players who are streamed to a player as of the last tick, that one among them, in order.
func (ps Players) InView(id core.PlayerID) []core.PlayerID {
	return ps.world.views.PlayersInView(id)
}

// Move says where a player on foot has got to, by the host's own netcode. The
// client is not told. For an occupant it returns [core.ErrSeated].
func (ps Players) Move(id core.PlayerID, position geom.Vec) error {
	return ps.world.roster.Move(id, position)
}

// Teleport puts a player somewhere on foot, out of any seat, and tells the client.
func (ps Players) Teleport(id core.PlayerID, to Spawn) error {
	return ps.world.roster.Teleport(id, entity.Spot(to))
}

// SetBucket moves a player alone to another bucket, out of any seat.
func (ps Players) SetBucket(id core.PlayerID, bucket core.Bucket) error {
	return ps.world.roster.SetBucket(id, bucket)
}

// SetAlive says who is dead in a world whose [StatsConfig] is Off. The dead
// lose their seats and cannot enter a vehicle.
func (ps Players) SetAlive(id core.PlayerID, alive bool) error {
	return ps.world.roster.SetAlive(id, alive)
}

// SetProp adds or replaces one key of a player's own state, and sends those who
// see the player that key alone. Past a limit the old value stays.
func (ps Players) SetProp(id core.PlayerID, prop props.Prop) error {
	return ps.world.roster.EditProps(id, prop.Key, func(bag props.Bag) props.Bag { return bag.With(prop) })
}

// DeleteProp takes one key away, if the player has it.
func (ps Players) DeleteProp(id core.PlayerID, key string) error {
	return ps.world.roster.EditProps(id, key, func(bag props.Bag) props.Bag { return bag.Without(key) })
}
