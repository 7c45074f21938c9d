package border

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
)

// Feed names one ordered stream of changes with one owner, such as a cell of a region. It is never 0.
type Feed uint64

// version orders the records of one entity, whichever worlds wrote them. It follows
// the shared clock, so one that is issued after a recovery is above all that were lost.
type version struct {
	born    core.Time // tells a person from an earlier one with the same id
	changed core.Time
}

func (v version) compare(other version) int {
	return cmp.Or(cmp.Compare(v.born, other.born), cmp.Compare(v.changed, other.changed))
}

func (v *version) advance(now core.Time) {
	v.changed = max(v.changed+1, now)
	v.born = cmp.Or(v.born, v.changed)
}

// file is what the port keeps of one row.
type file struct {
	version
	feed  Feed // or 0
	index int  // in that feed's rows

	// Of an owned entity.
	unsent  entity.Changes
	due     bool // it is among the roots that the next publication looks at
	awaited Feed // where other worlds may have it since a crossing, until it is filed

	// Of a guest.
	lost      bool // no feed is known to keep it up to date
	inTransit bool // as it is on its way to another
	lostAt    core.Time
	listedIn  uint64 // the number of the last message that had it
}

type feed struct {
	rows     []entity.Row // owned and guests
	followed bool
}

// files says which feed each entity is in.
type files struct {
	table *entity.Table
	byRow []file
	feeds map[Feed]*feed // that have rows or are followed
}

// of returns a row's file. It is borrowed until a row is added to the table.
func (fs *files) of(row entity.Row) *file {
	if rows := fs.table.Rows(); rows > len(fs.byRow) {
		dense.At(&fs.byRow, entity.Row(rows-1))
	}
	return &fs.byRow[row]
}

// rowsIn returns a feed's rows, which are borrowed until one moves.
func (fs *files) rowsIn(name Feed) []entity.Row {
	if f := fs.feeds[name]; f != nil {
		return f.rows
	}
	return nil
}

func (fs *files) isFollowed(name Feed) bool {
	f := fs.feeds[name]
	return f != nil && f.followed
}

func (fs *files) setFollowed(name Feed, followed bool) {
	fs.open(name).followed = followed
	fs.closeIfUnused(name)
}

// move files a row in a feed, or for 0 in none.
func (fs *files) move(row entity.Row, to Feed) {
	f := fs.of(row)
	if f.feed == to {
		return
	}
	if from := fs.feeds[f.feed]; from != nil {
		fs.byRow[from.rows[len(from.rows)-1]].index = f.index
		from.rows = dense.Drop(from.rows, f.index)
		fs.closeIfUnused(f.feed)
	}
	f.feed = to
	if to != 0 {
		next := fs.open(to)
		f.index = len(next.rows)
		next.rows = append(next.rows, row)
	}
}

func (fs *files) forget(row entity.Row) {
	fs.move(row, 0)
	fs.byRow[row] = file{}
}

func (fs *files) open(name Feed) *feed {
	if fs.feeds[name] == nil {
		fs.feeds[name] = new(feed)
	}
	return fs.feeds[name]
}

func (fs *files) closeIfUnused(name Feed) {
	if f := fs.feeds[name]; !f.followed && len(f.rows) == 0 {
		delete(fs.feeds, name)
	}
}
