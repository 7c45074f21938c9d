package physics

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/physics/internal/settings"
)

// MaxSeats bounds [Definition.Seats].
const MaxSeats = 256

// Definition describes a vehicle as plain data. It may have wheels, a boat drive
// and one of the four flying drives; with none it is a crate. A nil drive is absent.
type Definition struct {
	Body  Body
	Seats []Seat // the driver's first

	// Where it tows from and where it is towed by, in metres in the grid frame; see [Space.Hitch].
	// Nil stands for the middle of the hull's lower edge, 20 cm behind it and 20 cm ahead of it.
	Hitch, Coupler *geom.Vec

	// FuelConsumption is in tanks an hour at full throttle, up to 3,600. With 0 only a rocket burns fuel.
	FuelConsumption float64

	Car        *car.Settings // wheels of any kind, landing gear included
	Boat       *drive.BoatSettings
	Helicopter *drive.HelicopterSettings
	Plane      *drive.PlaneSettings
	Rocket     *drive.RocketSettings
	Hover      *drive.HoverSettings
}

// Seat is where an occupant sits, and stands after getting out.
type Seat struct {
	Position geom.Vec `json:"position"` // m, in the grid frame
	Exit     geom.Vec `json:"exit"`     // m, in the grid frame
}

func (d *Definition) table() settings.Table {
	return settings.Table{Fields: []settings.Field{
		settings.Nested("body", &d.Body, func(string) error { return d.Body.validate() }),
		settings.List("seats", &d.Seats, nil, d.checkSeats).AtMost(MaxSeats),
		optionalPoint("hitch", &d.Hitch),
		optionalPoint("coupler", &d.Coupler),
		settings.Number("fuelConsumption", &d.FuelConsumption, 0, 0, maxFuelConsumption).OmitZero(),
		optionalDrive("car", &d.Car),
		optionalDrive("boat", &d.Boat),
		optionalDrive("helicopter", &d.Helicopter),
		optionalDrive("plane", &d.Plane),
		optionalDrive("rocket", &d.Rocket),
		optionalDrive("hover", &d.Hover),
	}}
}

func optionalPoint(name string, p **geom.Vec) settings.Field {
	return settings.Nested(name, p, func(name string) error {
		if *p == nil {
			return nil
		}
		return core.CheckVec(name, **p, MaxExtent)
	})
}

func optionalDrive[S interface{ Validate() error }](name string, p **S) settings.Field {
	return settings.Nested(name, p, func(string) error {
		if *p == nil {
			return nil
		}
		return (**p).Validate()
	})
}

func (d *Definition) checkSeats(name string) error {
	for i, seat := range d.Seats {
		path := fmt.Sprintf("%s[%d]", name, i)
		if err := cmp.Or(core.CheckVec(path+".position", seat.Position, MaxExtent), core.CheckVec(path+".exit", seat.Exit, MaxExtent)); err != nil {
			return err
		}
	}
	return core.CheckRange("the length of "+name, float64(len(d.Seats)), 0, MaxSeats)
}

// Validate refuses the first bad value, by name.
func (d Definition) Validate() error {
	if err := settings.Validate((*Definition).table, d); err != nil {
		return err
	}
	var flying []string
	for i, present := range []bool{d.Helicopter != nil, d.Plane != nil, d.Rocket != nil, d.Hover != nil} {
		if present {
			flying = append(flying, []string{"helicopter", "plane", "rocket", "hover"}[i])
		}
	}
	if len(flying) > 1 {
		return core.ErrInvalid.Because("%s and %s share their keys, so a vehicle may have only one", flying[0], flying[1])
	}
	for name, point := range d.workingPoints {
		if err := core.CheckVec(name, point, MaxExtent); err != nil {
			return err
		}
	}
	return nil
}

// workingPoints yields the places where drives meet the terrain.
func (d *Definition) workingPoints(yield func(name string, point geom.Vec) bool) {
	if d.Car != nil {
		for i, w := range d.Car.Wheels {
			if !yield(fmt.Sprintf("car.wheels[%d].mount", i), w.Mount) {
				return
			}
		}
	}
	if b := d.Boat; b != nil && yield("boat.propeller", b.Propeller) && yield("boat.rudder", b.Rudder) {
		yield("boat.keel", b.Keel)
	}
}

// Clone returns a copy that shares no memory with d.
func (d Definition) Clone() Definition {
	d.Body.Blocks, d.Body.Boxes, d.Body.Ballast = slices.Clone(d.Body.Blocks), slices.Clone(d.Body.Boxes), slices.Clone(d.Body.Ballast)
	d.Seats, d.Hitch, d.Coupler = slices.Clone(d.Seats), clone(d.Hitch), clone(d.Coupler)
	d.Boat, d.Helicopter, d.Plane, d.Rocket, d.Hover = clone(d.Boat), clone(d.Helicopter), clone(d.Plane), clone(d.Rocket), clone(d.Hover)
	if d.Car = clone(d.Car); d.Car != nil {
		d.Car.Gears, d.Car.ReverseGears, d.Car.Wheels = slices.Clone(d.Car.Gears), slices.Clone(d.Car.ReverseGears), slices.Clone(d.Car.Wheels)
		d.Car.TorqueCurve = slices.Clone(d.Car.TorqueCurve)
	}
	return d
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	value := *p
	return &value
}

// ParseDefinition reads a definition's JSON, with or without a byte order mark.
// Names match in any letter case. A missing field takes its default, and an
// unknown field or a bad value is refused by name and line.
func ParseDefinition(data []byte) (Definition, error) {
	var d Definition
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if err := json.Unmarshal(data, &d); err != nil {
		return d, located(err, data)
	}
	return d, nil
}

// MarshalJSON returns the form that [ParseDefinition] reads, which keeps every bit.
func (d Definition) MarshalJSON() ([]byte, error) { return settings.Marshal((*Definition).table, d) }

// UnmarshalJSON is [ParseDefinition] for encoding/json.
func (d *Definition) UnmarshalJSON(data []byte) error {
	var loaded Definition
	if err := settings.Unmarshal((*Definition).table, &loaded, data); err != nil {
		return err
	}
	if err := loaded.Validate(); err != nil {
		return err
	}
	*d = loaded
	return nil
}
