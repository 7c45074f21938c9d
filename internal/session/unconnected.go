package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// JoinUnconnected lets in a person who has no client.
func (g *Gate) JoinUnconnected(id core.PlayerID, spot entity.Spot) error {
	p, err := g.add(id, spot, true)
	if err != nil {
		return err
	}
	g.Views.Connections.OpenUnconnected(p.Entity)
	return g.welcome(p)
}
