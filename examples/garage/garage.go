package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	fullTank     = 40 // litres
	bayRadius    = 5  // m around the origin, where cars are stored and handed out
	impoundAfter = 10 * time.Minute
)

// garage sells cars and looks after them. A car's plate is its stable key.
type garage struct {
	world *motorpool.World
	owner motorpool.Owner
	shelf map[string]shelved // the cars that are off the street, by plate
}

type shelved struct {
	Save      []byte
	Impounded bool
}

func fuel(litres int) props.Prop { return props.Prop{Key: "fuel", Value: strconv.Itoa(litres)} }

func keptBy(bag props.Bag, player core.PlayerID) bool {
	keeper, _ := bag.Get("keeper")
	return keeper == fmt.Sprint(player)
}

func (g *garage) buy(player core.PlayerID, record, plate string, at geom.Vec) error {
	if _, taken := g.shelf[plate]; taken { // the world refuses a plate that is on the street
		return core.ErrDuplicateKey
	}
	keeper := props.Prop{Key: "keeper", Value: fmt.Sprint(player), ServerOnly: true}
	return g.handOut(player, vehicles.Definition{
		Record: record, StableKey: plate, Position: at, Flags: vehicles.Locked,
		Settings: vehicles.Settings{AbandonAfter: impoundAfter},
		Props:    props.Of(props.Prop{Key: "plate", Value: plate}, fuel(fullTank), keeper),
	})
}

func (g *garage) handOut(player core.PlayerID, car vehicles.Definition) error {
	id, err := g.owner.Create(car)
	if err != nil {
		return err
	}
	return g.owner.SetKey(id, player, true)
}

// find returns a player's own car from the street.
func (g *garage) find(player core.PlayerID, plate string) (vehicles.Vehicle, error) {
	id, _ := g.world.Vehicles().Find(plate)
	if car, exists := g.world.Vehicles().Get(id); exists && keptBy(car.Props, player) {
		return car, nil
	}
	return vehicles.Vehicle{}, errors.New("no such car of yours is on the street")
}

// lend gives a friend a key, until the friend leaves the server.
func (g *garage) lend(player, friend core.PlayerID, plate string) error {
	car, err := g.find(player, plate)
	if err != nil {
		return err
	}
	return g.owner.SetKey(car.ID, friend, true)
}

func (g *garage) store(player core.PlayerID, plate string) error {
	car, err := g.find(player, plate)
	if err != nil {
		return err
	}
	if car.Position.Len() > bayRadius || len(car.Occupants) > 0 {
		return errors.New("leave the car empty in the bay")
	}
	saved, _ := g.world.Vehicles().Export(car.ID)
	if err := g.shelve(saved, false); err != nil {
		return err
	}
	return g.owner.Remove(car.ID)
}

func (g *garage) shelve(car vehicles.Saved, impounded bool) error {
	data, err := save.EncodeVehicle(car)
	if err == nil {
		g.shelf[car.StableKey] = shelved{data, impounded}
	}
	return err
}

// fetch puts a stored or impounded car in the bay.
func (g *garage) fetch(player core.PlayerID, plate string, paysFine bool) error {
	kept, has := g.shelf[plate]
	if !has {
		return errors.New("no such car is here")
	}
	car, err := save.DecodeVehicle(kept.Save)
	inBay, searching := g.world.Vehicles().Near(0, geom.Vec{}, bayRadius)
	switch {
	case err != nil || searching != nil:
		return cmp.Or(err, searching)
	case !keptBy(car.Props, player):
		return errors.New("that car is not yours")
	case kept.Impounded && !paysFine:
		return errors.New("that car is impounded")
	case len(inBay) > 0:
		return errors.New("the bay is taken")
	}
	car.Position, car.Rotation = geom.Vec{}, geom.Identity()
	if err := g.handOut(player, car.Definition); err != nil {
		return err
	}
	delete(g.shelf, plate)
	return nil
}

// burnFuel takes a litre from every running engine, and stops one that has none.
func (g *garage) burnFuel() (err error) {
	for car := range g.owner.Owned() {
		if !car.Flags.Has(vehicles.EngineOn) {
			continue
		}
		text, _ := car.Props.Get("fuel")
		if litres, _ := strconv.Atoi(text); litres > 0 {
			err = cmp.Or(err, g.owner.SetProp(car.ID, fuel(litres-1)))
		} else {
			err = cmp.Or(err, g.owner.ClearFlags(car.ID, vehicles.EngineOn))
		}
	}
	return err
}

func (g *garage) handle(event core.Event) (err error) {
	switch e := event.(type) {
	case core.PlayerJoined: // keys last for one connection
		for car := range g.owner.Owned() {
			if keptBy(car.Props, e.Player) {
				err = cmp.Or(err, g.owner.SetKey(car.ID, e.Player, true))
			}
		}
	case vehicles.Removed:
		if e.Reason == vehicles.ReasonAbandoned && e.Last != nil && e.Last.Owner == g.owner.Name() {
			return g.shelve(*e.Last, true)
		}
	}
	return err
}
