package hub

import (
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/playerid"
)

// anonymousIDs is the service that a node of a cluster provides, as its ids must differ from the other nodes'.
type anonymousIDs interface {
	AnonymousID() (core.PlayerID, error)
}

// idStore is the service that a store or a node provides.
type idStore interface {
	PlayerID(subject string) (core.PlayerID, error)
}

// ids chooses players' ids.
type ids struct {
	world         *motorpool.World
	unstored      playerid.Directory // for a world without a store
	lastAnonymous core.PlayerID
}

// of returns a subject's id, or 0 while it is being stored.
func (i *ids) of(subject string) (core.PlayerID, error) {
	if subject == "" {
		for node := range motorpool.Services[anonymousIDs](i.world) {
			return node.AnonymousID()
		}
		return i.nextAnonymous(), nil
	}
	for store := range motorpool.Services[idStore](i.world) {
		return store.PlayerID(subject)
	}
	id, _ := i.unstored.Issue(i.world, subject)
	return id, nil
}

// nextAnonymous skips the ids that the host has used for players of its own, and never reaches the subjects'.
func (i *ids) nextAnonymous() core.PlayerID {
	for {
		i.lastAnonymous = i.lastAnonymous%(playerid.First-1) + 1
		if _, taken := i.world.Players().Get(i.lastAnonymous); !taken {
			return i.lastAnonymous
		}
	}
}
