// Package bounds checks the values that both the rules and the protocol must refuse.
package bounds

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const (
	// MaxCoordinate bounds a position on each axis, in metres.
	MaxCoordinate = 1_000_000
	// MaxVehicleID keeps ids exact in JSON.
	MaxVehicleID core.VehicleID = 1<<53 - 1

	maxRecordLength     = 256 // characters
	maxAppearanceLength = 128
)

// CheckPosition refuses a point that is not in the world, and names the field.
func CheckPosition(field string, position geom.Vec) error {
	return core.CheckVec(field, position, MaxCoordinate)
}

// CheckRotation refuses a quaternion whose length is not within 1% of 1.
func CheckRotation(q geom.Quat) error {
	squared := q.Dot(q)
	switch {
	case squared >= 0.99*0.99 && squared <= 1.01*1.01:
		return nil
	case !geom.V(q.X, q.Y, q.Z).Finite() || math.IsNaN(q.W) || math.IsInf(q.W, 0):
		return core.ErrNotFinite.Because("rotation is %v", q)
	}
	return core.ErrBadRotation.Because("rotation has length %.4g, and must have length 1", math.Sqrt(squared))
}

// Confine returns the point of the world that is nearest to a finite position.
func Confine(position geom.Vec) geom.Vec {
	confine := func(x float64) float64 { return min(max(x, -MaxCoordinate), MaxCoordinate) }
	return geom.V(confine(position.X), confine(position.Y), confine(position.Z))
}

// CheckNames refuses a record or an appearance that is not text of an allowed length.
func CheckNames(record, appearance string) error {
	return cmp.Or(CheckText("record", record, 1, maxRecordLength), CheckAppearance(appearance))
}

// CheckAppearance is the second half of [CheckNames].
func CheckAppearance(appearance string) error {
	return CheckText("appearance", appearance, 0, maxAppearanceLength)
}

// CheckText refuses text that is not UTF-8, or whose length in characters is out of range.
func CheckText(field, text string, shortest, longest int) error {
	if length := utf8.RuneCountInString(text); length < shortest || length > longest {
		return core.ErrOutOfRange.Because("%s has %d characters, and must have %d..%d", field, length, shortest, longest)
	}
	if !utf8.ValidString(text) {
		return core.ErrInvalid.Because("%s is not UTF-8", field)
	}
	return nil
}
