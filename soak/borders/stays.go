package main

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
)

// stay is what is known of the person of one connection.
type stay struct {
	keeper *motorpooltest.Node // that has owned it with no failure
	since  core.Time
	safe   bool // it is in a checkpoint, and must last
}

func ownersOf(player core.PlayerID, nodes []*motorpooltest.Node) []*motorpooltest.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *motorpooltest.Node) bool {
		p, exists := n.World.Players().Get(player)
		return !exists || p.Guest
	})
}

func (l *ledger) clients() (clients []*motorpooltest.Client) {
	for _, n := range l.Nodes() {
		clients = append(clients, n.Clients()...)
	}
	return clients
}

func (l *ledger) followStays(acting []*motorpooltest.Node) {
	for _, client := range l.clients() {
		if l.stays[client] == nil {
			l.stays[client] = new(stay)
		}
		s := l.stays[client]
		switch owners := ownersOf(client.ID, acting); {
		case len(owners) != 1:
			s.keeper = nil
		case s.keeper != owners[0]:
			s.keeper, s.since = owners[0], l.Clock.Now()
		case l.since(s.since) >= safeAfter:
			s.safe = true
		}
	}
}

// hasStayWithoutPerson reports whether a failure has undone a join, whose connection must then be closed.
func (l *ledger) hasStayWithoutPerson() bool {
	return slices.ContainsFunc(l.clients(), func(client *motorpooltest.Client) bool {
		return !l.stays[client].safe && len(ownersOf(client.ID, l.Nodes())) == 0
	})
}
