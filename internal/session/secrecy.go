package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// Hide hides an own player from all but some others.
func (g *Gate) Hide(id core.PlayerID, except []core.PlayerID) error {
	p, err := g.Roster.FindOwn(id)
	if err != nil {
		return err
	}
	seenBy := make([]entity.Row, len(except))
	for i, viewer := range except {
		if g.CheckKnown(viewer) != nil {
			return core.ErrUnknownPlayer.Because("there is no player %d", viewer)
		}
		seenBy[i] = g.Table.Person(viewer)
	}
	if g.Cluster != nil {
		g.Cluster.Hide(p, true, except)
	} else {
		g.Views.Secrets.Hide(p.Entity, seenBy)
	}
	return nil
}

// Show undoes [Gate.Hide].
func (g *Gate) Show(id core.PlayerID) error {
	p, err := g.Roster.FindOwn(id)
	switch {
	case err != nil:
	case g.Cluster != nil:
		g.Cluster.Hide(p, false, nil)
	default:
		g.Views.Secrets.Show(p.Entity)
	}
	return err
}
