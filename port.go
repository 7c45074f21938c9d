package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/internal/remote"
)

// OpenPort makes an empty world part of a cluster. It is for package node, and game code does not need it.
func OpenPort(w *World) (*border.Port, error) {
	switch {
	case w.port != nil:
		return nil, core.ErrInvalid.Because("the world is part of a cluster already")
	case w.table.Rows() > 0:
		return nil, core.ErrInvalid.Because("a world must join a cluster before it has had any vehicle or player")
	}
	c, _ := w.config.resolved() // as it did for New
	w.port = border.New(border.Parts{
		Clock: w.clock, Journal: w.journal, Table: w.table, Finder: w.finder,
		Vehicles: w.custody, Spaces: w.spaces, Relay: remote.New(w.gate), ViewRange: c.Streaming.Out,
	})
	return w.port, nil
}
