package view

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/wire"
)

// ErrFollowsHidden refuses a viewpoint that would give a hidden player away.
var ErrFollowsHidden = core.ErrNotViewer.Because("the player to follow is hidden from this one")

// Viewpoints holds the viewers who look from somewhere other than their own place.
type Viewpoints struct {
	audience *audience
	table    *entity.Table
	up       geom.Up
	encoder  frame.Encoder
	away     []*viewer
	released []keeping    // in this tick
	roots    []entity.Row // scratch
}

type keeping struct{ viewer, root entity.Row }

// viewpoint is where one viewer looks from.
type viewpoint struct {
	spot     entity.Spot  // as of the last tick, if it follows something
	followed entity.Row   // or None
	place    frame.Place  // the spot, for the pass
	kept     []entity.Row // the viewer's own root and those that carry it, which stay in view
	rekept   bool         // that has changed in this tick
	untold   bool
	ended    bool
}

// eye returns the place that a viewer looks from.
func (v *viewer) eye(x *frame.Index) *frame.Place {
	if v.viewpoint != nil {
		return &v.viewpoint.place
	}
	return &x.Places[v.root]
}

// site is the site of [viewer.eye], also before the pass has looked up the viewer's root.
func (v *viewer) site(x *frame.Index) grid.Site {
	if v.viewpoint != nil {
		return v.viewpoint.place.Site
	}
	return x.Site(v.row)
}

// watches returns the bucket whose announcements a viewer witnesses, given the player's own.
func (v *viewer) watches(own core.Bucket) core.Bucket {
	if v.viewpoint != nil {
		return v.anchor.Bucket
	}
	return own
}

// watchesNext returns the bucket that a viewer will look into in this tick.
func (v *viewer) watchesNext(table *entity.Table) core.Bucket {
	switch p := v.viewpoint; {
	case p == nil || p.ended:
		return table.At(v.row).Bucket
	case p.followed != entity.None && !table.At(p.followed).Removed:
		return table.At(p.followed).Bucket
	default:
		return p.spot.Bucket
	}
}

// Set has a player look from a spot or, unless followed is None, from wherever that row is.
func (vs *Viewpoints) Set(player entity.Row, spot entity.Spot, followed entity.Row) error {
	v := vs.audience.at(player)
	switch {
	case v == nil || v.phase == unconnected:
		return core.ErrInvalid.Because("the player has no connection, and so no viewpoint")
	case followed == entity.None:
	case vs.audience.frame.Index.Exceptions.Hides(followed, player):
		return ErrFollowsHidden
	default:
		spot = vs.table.Locate(followed)
	}
	if v.viewpoint == nil {
		v.viewpoint = &viewpoint{untold: true}
		vs.away = append(vs.away, v)
	}
	p := v.viewpoint
	p.untold = p.untold || followed != p.followed || followed == entity.None && spot != p.spot
	p.spot, p.followed, p.ended = spot, followed, false
	return nil
}

// Reset has a player look from their own place again.
func (vs *Viewpoints) Reset(player entity.Row) {
	if v := vs.audience.at(player); v != nil && v.viewpoint != nil {
		v.viewpoint.ended = true
	}
}

// Get returns where a player looks from, and the row that this follows or None, unless it is their own place.
func (vs *Viewpoints) Get(player entity.Row) (spot entity.Spot, followed entity.Row, away bool) {
	v := vs.audience.at(player)
	switch {
	case v == nil || v.viewpoint == nil || v.viewpoint.ended:
		return entity.Spot{}, entity.None, false
	case vs.canFollow(v):
		return vs.table.Locate(v.viewpoint.followed), v.viewpoint.followed, true
	}
	return v.viewpoint.spot, entity.None, true
}

func (vs *Viewpoints) canFollow(v *viewer) bool {
	followed := v.viewpoint.followed
	return followed != entity.None && !vs.table.At(followed).Removed && !vs.audience.frame.Index.Exceptions.Hides(followed, v.row)
}

// locate finds where each viewpoint is now, and tells the players of theirs. It comes before the frame is built.
func (vs *Viewpoints) locate() {
	for i, v := range slices.Backward(vs.away) { // backwards, as ending one moves the last into its place
		p := v.viewpoint
		if p.ended || vs.audience.at(v.row) != v {
			vs.end(v)
			vs.away = dense.Drop(vs.away, i)
			continue
		}
		vs.keep(v, vs.rootsUnder(v.row))
		if vs.canFollow(v) {
			p.spot = vs.table.Locate(p.followed)
		} else if p.followed != entity.None {
			p.followed, p.untold = entity.None, true
		}
		site := grid.SiteAt(p.spot.Bucket, p.spot.Position, vs.up)
		p.place = frame.Place{Site: site, Moving: site != p.place.Site}
		if p.untold && v.phase != awaitingHello {
			p.untold = false
			vs.tell(v, vs.message(p))
		}
	}
}

func (vs *Viewpoints) end(v *viewer) {
	vs.keep(v, nil)
	v.viewpoint = nil
	if vs.audience.at(v.row) == v {
		vs.tell(v, wire.Viewpoint{})
		v.looks = true
	}
}

// rootsUnder returns a player's root and those that carry it, borrowed until the next call.
func (vs *Viewpoints) rootsUnder(player entity.Row) []entity.Row {
	root := vs.table.Root(player)
	vs.roots = append(vs.roots[:0], root)
	for len(vs.roots) <= entity.MaxSupports && vs.table.StillCarried(root) {
		root = vs.table.Root(vs.table.Carriage(root).Carrier)
		vs.roots = append(vs.roots, root)
	}
	return vs.roots
}

// keep has the frame look again at the roots, as a distant viewer needs longer records.
func (vs *Viewpoints) keep(v *viewer, roots []entity.Row) {
	p := v.viewpoint
	p.rekept = !slices.Equal(roots, p.kept)
	if !p.rekept {
		return
	}
	for _, root := range p.kept {
		vs.released = append(vs.released, keeping{v.row, root})
	}
	for _, root := range roots {
		vs.table.Record(root, entity.Visibility)
	}
	p.kept = append(p.kept[:0], roots...)
	vs.audience.frame.Index.Exceptions.Keep(v.row, p.kept)
}

func (vs *Viewpoints) message(p *viewpoint) wire.Viewpoint {
	m := wire.Viewpoint{Away: true, Position: p.spot.Position}
	if p.followed != entity.None {
		m.Vehicle, m.Player = vs.table.At(p.followed).IDs()
	}
	return m
}

func (vs *Viewpoints) tell(v *viewer, m wire.Viewpoint) {
	frame.Add(&vs.encoder, &vs.audience.wake(v).outbox.trailing, m)
}

// move wakes the viewers whose viewpoints have moved. It comes after the notices, which go by the old anchors.
func (vs *Viewpoints) move() {
	for _, v := range vs.away {
		if p := v.viewpoint; p.rekept {
			vs.audience.notePlacement(v.row, true)
		} else if p.place.Moving {
			vs.audience.wake(v)
		}
	}
	for _, last := range vs.released { // which had this tick's notices, as it may stay in view from the new viewpoint
		vs.audience.frame.Index.Exceptions.Release(last.viewer, last.root)
		if !vs.table.At(last.root).Removed {
			vs.table.Record(last.root, entity.Visibility)
		}
	}
	vs.released = vs.released[:0]
}

// Reaches reports whether an entity is streamed to a player, and not only thanks to a viewpoint.
func (s *Views) Reaches(player, row entity.Row) bool {
	v, x := s.audience.at(player), &s.shared.frame.Index
	if v == nil || !v.sight.seen.has(row) {
		return v != nil && v.phase == unconnected // whom only the host acts for
	}
	return v.viewpoint == nil || x.InRange(player, x.Site(player), row, true)
}
