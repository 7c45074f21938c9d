package entity

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
)

// Changes is a set of things that have happened to an entity.
type Changes uint32

// The changes.
const (
	Created Changes = 1 << iota
	Removed
	Moved
	Placed   // put somewhere, with no path in between
	Attached // it has another parent, or none
	Bucket
	Props
	Sight // it got its first viewer, or lost its last

	Trim
	Damage
	Explosion
	Seats
	Authority
	Settings
	Visibility
	Simulation // the mode or the model
	Controls   // the gear, the fuel, the coasting or having fallen
	Controller // the lease holder, or in the other modes the driver, even if it is the same player again

	Assembly      // a vehicle of its assembly has been attached or detached
	Secrecy       // a hidden player's seat has changed, or an occupant or the holder has been hidden or shown
	HolderSecrecy // the holder has been hidden or shown
	PublicSeats   // the seat of a player who is not hidden has changed

	Tuning
	Gauge // the fuel, as viewers have it
	Appearance

	Stats
	Life

	Custody // it has become a guest, or has ceased to be one
	Ties    // something that only other worlds need to hear of, such as a key, a held seat or a lock-in

	Any = ^Changes(0)
)

// Has reports whether the set has any of other.
func (c Changes) Has(other Changes) bool { return c&other != 0 }

// Log records changes for any number of readers. A reader gets each changed row once, in the
// order of first change, so one that reads seldom or never costs a bounded amount.
type Log struct {
	cursors       []*Cursor
	announcements []Announcement
}

// Cursor is one reader's place in a log.
type Cursor struct {
	wanted Changes
	unread []Changes // by row
	rows   []Row     // that have unread changes
}

// Follow returns a cursor for some kinds of change, from now on.
func (l *Log) Follow(wanted Changes) *Cursor {
	c := &Cursor{wanted: wanted}
	l.cursors = append(l.cursors, c)
	return c
}

// Record notes changes to a row.
func (l *Log) Record(row Row, changes Changes) {
	for _, c := range l.cursors {
		if !changes.Has(c.wanted) {
			continue
		}
		unread := dense.At(&c.unread, row)
		if *unread == 0 {
			c.rows = append(c.rows, row)
		}
		*unread |= changes & c.wanted
	}
}

// Unread returns a row's changes without draining them. The cursor must have had a change to that row before.
func (c *Cursor) Unread(row Row) Changes { return c.unread[row] }

// Read drains the changed rows, including those that the loop's body changes. For a reader
// that lags behind [Table.Release], a row may be vacant or hold another entity by now.
func (c *Cursor) Read() iter.Seq2[Row, Changes] {
	return func(yield func(Row, Changes) bool) {
		done := 0
		for more := true; more && done < len(c.rows); done++ {
			row := c.rows[done]
			changes := c.unread[row]
			c.unread[row] = 0
			more = yield(row, changes)
		}
		kept := copy(c.rows, c.rows[done:])
		c.rows = c.rows[:kept]
	}
}

// Announcement is something that happened to a person, and that viewers are told each time, such as a
// hit. Changes of bucket are among them, with no event, so that it is known who was there to see it.
type Announcement struct {
	Row    Row
	Bucket core.Bucket // that the person was in
	Event  core.Event
	Cause  Row // the other party to the event, or None
}

// Announced returns how many announcements wait.
func (l *Log) Announced() int { return len(l.announcements) }

// Announcements drains the announcements, in order. The slice is borrowed until the next one.
func (l *Log) Announcements() []Announcement {
	drained := l.announcements
	l.announcements = drained[:0]
	return drained
}
