package session

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/wire"
)

// Pings are rarer than the samples that dates go by, so a prompt one is remembered for longer.
const (
	floorLasts   = 8 * time.Second
	usualJitter  = 40 * time.Millisecond // beyond which a later reading ends that
	longestPause = time.Second           // between two pings, likewise
)

// roundTrips measures each player's round trip, and answers pings.
type roundTrips struct {
	limit time.Duration // as a client can hold its pings back
	up    geom.Up
	table *entity.Table
	views *view.Views
	rows  VehicleRows

	byRow   []roundTrip
	waiting []entity.Row // for a pong
	lags    []wire.Lag
}

type roundTrip struct {
	least   timesync.Offset
	floor   time.Duration // the least reading lately
	floorAt core.Time
	readAt  core.Time
	known   bool
	waiting bool
	asked   []core.VehicleID // by the newest ping
}

func (rs *roundTrips) forgetRoundTrip(player entity.Row) { *dense.At(&rs.byRow, player) = roundTrip{} }

// RoundTrip returns the least recent round trip of the player in a row, if it is known.
func (rs *roundTrips) RoundTrip(player entity.Row) (time.Duration, bool) {
	r := dense.At(&rs.byRow, player)
	return r.least.Value(), r.known
}

// SetRoundTrip takes the host's word for a round trip.
func (rs *roundTrips) SetRoundTrip(p *roster.Player, length time.Duration) error {
	if length < 0 {
		return core.ErrNegative.Because("the round trip is %v", length)
	}
	r := dense.At(&rs.byRow, p.Row)
	r.least, r.known = timesync.Offset{}, false
	rs.observe(p.Row, length, 0)
	return nil
}

func (rs *roundTrips) observe(player entity.Row, reading time.Duration, now core.Time) {
	r := &rs.byRow[player]
	reading = min(max(reading, 0), rs.limit)
	above := reading - r.floor
	outdated := !r.known || now.Sub(r.floorAt) > floorLasts || now.Sub(r.readAt) > longestPause
	if outdated || above <= 0 || above > usualJitter {
		r.floor, r.floorAt = reading, now
	}
	r.readAt = now
	r.least.Observe(r.floor, now)
	r.known = true
	rs.table.At(player).Lag = r.least.Value() / 2
}

// Lag returns how long after its simulation a vehicle's motion is dated, if that is known.
func (rs *roundTrips) Lag(id core.VehicleID) (wire.Lag, bool) {
	row, known := rs.table.Vehicle(id)
	if !known {
		return wire.Lag{}, false
	}
	root := rs.table.Root(row)
	holder := rs.rows.At(root).Holder
	if person := rs.table.Person(holder); person != entity.None {
		_, known = rs.RoundTrip(person)
	} else {
		known = holder == 0 // or the holder is on another node, out of sight
	}
	return wire.Lag{Vehicle: id, Lag: rs.table.Lag(root, holder)}, known
}

func (rs *roundTrips) receivePing(player entity.Row, m *wire.Ping, now core.Time) {
	r := dense.At(&rs.byRow, player)
	rs.observe(player, now.Tick().Sub(m.ServerTick), now)
	r.asked = append(r.asked[:0], m.Vehicles...)
	if !r.waiting && (m.WantsPong || r.least.InDoubt()) {
		r.waiting = true
		rs.waiting = append(rs.waiting, player)
	}
}

// sendPongs answers in the tick, so that a pong's reading of the clock has not waited for it.
func (rs *roundTrips) sendPongs(now core.Time) {
	for _, player := range rs.waiting {
		if r := &rs.byRow[player]; r.waiting { // or the player has left
			r.waiting = false
			rs.views.Connections.Pong(player, wire.Pong{
				Tick: now.Tick(), Up: rs.up, RoundTrip: r.least.Value(), InDoubt: r.least.InDoubt(), Lags: rs.lagsInView(player, r.asked),
			})
		}
	}
	rs.waiting = rs.waiting[:0]
}

func (rs *roundTrips) lagsInView(player entity.Row, ids []core.VehicleID) []wire.Lag {
	rs.lags = rs.lags[:0]
	for _, id := range ids {
		if lag, known := rs.Lag(id); known && rs.views.Sees(player, id) && !rs.holderHidden(id, player) {
			rs.lags = append(rs.lags, lag)
		}
	}
	return rs.lags
}

// holderHidden reports whether a vehicle's lag would tell a player of a hidden player's link.
func (rs *roundTrips) holderHidden(id core.VehicleID, player entity.Row) bool {
	row, _ := rs.table.Vehicle(id)
	return rs.views.Secrets.HiddenFrom(rs.rows.At(row).Holder, rs.table.At(player).PlayerID())
}
