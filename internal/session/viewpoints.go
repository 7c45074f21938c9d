package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/view"
)

// SetViewpoint has a player look from a spot or, unless followed is None, from wherever that row is.
func (g *Gate) SetViewpoint(id core.PlayerID, spot entity.Spot, followed entity.Row) error {
	if g.isConnectedElsewhere(id) {
		return g.sendViewpoint(id, spot, followed)
	}
	p, err := g.FindLocal(id)
	if err != nil {
		return err
	}
	return g.Views.Viewpoints.Set(p.Row, spot, followed)
}

func (g *Gate) sendViewpoint(id core.PlayerID, spot entity.Spot, followed entity.Row) error {
	if followed != entity.None {
		if _, player := g.Table.At(followed).IDs(); g.Views.Secrets.HiddenFrom(player, id) {
			return view.ErrFollowsHidden
		}
		spot = g.Table.Locate(followed)
	}
	g.Cluster.SendViewpoint(id, spot, followed)
	return nil
}

// ResetViewpoint has a player look from their own place again.
func (g *Gate) ResetViewpoint(id core.PlayerID) error {
	if err := g.CheckKnown(id); err != nil {
		return err
	}
	if g.isConnectedElsewhere(id) {
		g.Cluster.SendViewpointReset(id)
		return nil
	}
	p, err := g.FindLocal(id)
	if err == nil {
		g.Views.Viewpoints.Reset(p.Row)
	}
	return err
}

func (g *Gate) isConnectedElsewhere(id core.PlayerID) bool {
	return g.Cluster != nil && g.Cluster.IsConnectedElsewhere(id)
}
