package frame

import (
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
)

// Decks says who is sent as standing on which vehicle. The zero value has nobody.
type Decks struct {
	byPerson map[entity.Row]entity.Row
	byDeck   map[entity.Row][]entity.Row
}

// Under returns the vehicle that a person stands on, if any.
func (d *Decks) Under(person entity.Row) (deck entity.Row, stands bool) {
	deck, stands = d.byPerson[person]
	return deck, stands
}

// On returns the people who stand on a vehicle.
func (d *Decks) On(deck entity.Row) []entity.Row { return d.byDeck[deck] }

// set puts a person on a vehicle, or with None on nothing.
func (d *Decks) set(person, deck entity.Row) {
	if last, stood := d.byPerson[person]; stood {
		delete(d.byPerson, person)
		d.byDeck[last] = dense.Drop(d.byDeck[last], slices.Index(d.byDeck[last], person))
		if len(d.byDeck[last]) == 0 {
			delete(d.byDeck, last)
		}
	}
	if deck == entity.None {
		return
	}
	if d.byPerson == nil {
		d.byPerson, d.byDeck = map[entity.Row]entity.Row{}, map[entity.Row][]entity.Row{}
	}
	d.byPerson[person] = deck
	d.byDeck[deck] = append(d.byDeck[deck], person)
}
