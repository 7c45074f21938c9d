package flat

import (
	"slices"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
)

// Reading is a player's health or stamina at one moment.
type Reading = stats.Reading

// LastHit is the most recent hit that the server credited. All zero is none.
type LastHit struct {
	Attacker PlayerID
	Amount   float64 // points
	Kind     Text
	BodyPart Text
}

// Stats is a player's pools at one moment.
type Stats struct {
	Health, Stamina Reading
	Armour          float64 // points
	GodMode         bool
	LastHit         LastHit
	Revision        uint64
	Authority       uint64 // rises when the host overwrites stamina, and with each change of phase
}

func statsOf(r *result, s *stats.Stats) Stats {
	hit := LastHit{s.LastHit.Attacker, s.LastHit.Amount.Float(), addText(r, s.LastHit.Kind), addText(r, s.LastHit.BodyPart)}
	return Stats{s.Health, s.Stamina, s.Armour, s.GodMode, hit, uint64(s.Revision), uint64(s.Authority)}
}

// Phase is a stage of a player's life.
//
//flat:enum
type Phase = stats.Phase

// LifeFlags is a set of a player's switches. Bits that this version does not know are kept.
//
//flat:flags
type LifeFlags = stats.Flags

// Death says how a life ended. Every field is optional.
type Death struct {
	Killer  PlayerID
	Cause   Text
	Weapon  Text
	Impulse Vec // N·s, for the ragdoll
}

// Life says whether and how a player is alive.
type Life struct {
	Phase    Phase
	IsDead   bool // also while a revive or respawn waits to be confirmed
	Flags    LifeFlags
	Number   uint32 // of this life, from 1
	Death    Death  // while the phase is dead
	Revision uint64
}

func lifeOf(r *result, l *stats.Life) Life {
	death := Death{l.Death.Killer, addText(r, l.Death.Cause), addText(r, l.Death.Weapon), l.Death.Impulse}
	return Life{l.Phase, l.Phase.IsDead(), l.Flags, uint32(l.Number), death, uint64(l.Revision)}
}

// Player is a player in view. The stats and the life are zero if the server keeps none.
type Player struct {
	ID    PlayerID
	Stats Stats
	Life  Life
	Props List[Prop] // in order of key
}

func playerOf(r *result, id PlayerID, s *stats.Stats, life *stats.Life, bag props.Bag) Player {
	return Player{id, statsOf(r, s), lifeOf(r, life), addProps(r, bag)}
}

// PlayerIDs is a result that names players.
type PlayerIDs struct{ Players List[PlayerID] }

// FindPlayer gives a player in view, as of now.
func FindPlayer(handle ClientHandle, player PlayerID, found Buffer[Player]) error {
	return useClient(handle, func(c *client) error {
		current, hasStats := c.replica.Stats(player)
		if !hasStats && !slices.Contains(c.replica.Players(), player) {
			return status.Absent
		}
		life, _ := c.replica.Life(player)
		r := startResult[Player](&c.read)
		return found.deliver(r, playerOf(r, player, &current, &life, c.replica.PlayerProps(player)))
	})
}

// FindDrawnPerson gives how to show a player as of the last frame, also the local one, if the server sends poses.
func FindDrawnPerson(handle ClientHandle, player PlayerID) (DrawnPerson, error) {
	return readClient(handle, func(c *client) (DrawnPerson, error) {
		drawn, inView := c.replica.DrawnPerson(player)
		if !inView {
			return DrawnPerson{}, status.Absent
		}
		return DrawnPerson{player, drawn}, nil
	})
}

// ListPlayers gives the players in view, the local one among them, in order of id.
func ListPlayers(handle ClientHandle, list Buffer[PlayerIDs]) error {
	return useClient(handle, func(c *client) error {
		r := startResult[PlayerIDs](&c.read)
		return list.deliver(r, PlayerIDs{addList(r, c.replica.Players())})
	})
}
