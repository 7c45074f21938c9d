package roster

import "iter"

// Changes is a set of things that have happened to a player since the streamer last looked.
type Changes uint8

// The changes.
const (
	Moved  Changes = 1 << iota // a little, as far as anyone knows
	Placed                     // put somewhere on foot, which the client must be told
	Sat
	Props
	Left
)

func (r *Roster) mark(p *Player, changes Changes) {
	if p.changes == 0 {
		r.changed = append(r.changed, p)
	}
	p.changes |= changes
}

// Changed drains the players that have changed, each once. The loop must not
// break. The slot of one who left is free for the next join.
func (r *Roster) Changed() iter.Seq2[*Player, Changes] {
	return func(yield func(*Player, Changes) bool) {
		r.Sync()
		for _, p := range r.changed {
			changes := p.changes
			p.changes = 0
			yield(p, changes)
			if p.Left {
				r.free = append(r.free, p.Slot)
			}
		}
		clear(r.changed)
		r.changed = r.changed[:0]
	}
}

// Sync applies the changes of seat that the registry has made.
func (r *Roster) Sync() {
	for _, placement := range r.feed.Placements() {
		p := r.byID[placement.Player]
		if p.Seated, p.Vehicle, p.Seat = placement.Seated, placement.Slot, placement.Seat; p.Seated {
			r.mark(p, Sat)
		} else {
			r.place(p, Spot{placement.Bucket, placement.Position})
		}
	}
}
