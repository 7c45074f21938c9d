package bind

import (
	"encoding/binary"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/vehicles"
)

// The fields that create and update take.
var (
	stateFields = []string{
		"appearance", "health", "flags", "doors", "windows", "tires", "brokenGlass", "brokenLights", "bodyDamage", "damage",
		"primaryColor", "primaryR", "primaryG", "primaryB", "secondaryColor", "secondaryR", "secondaryG", "secondaryB",
	}
	// Only create sets these.
	creationFields = []string{
		"record", "key", "bucket", "x", "y", "z", "yaw", "position", "seats", "physics", "simulation",
		"state", "serverState", "fuel", "tuning", "collision", "freeToHitch",
	}
	// A snapshot has these, and no call sets them.
	readingFields = []string{"id", "resource", "revision", "physicsOwner", "authorityEpoch", "occupants", "speed", "distance", "parent", "carrier"}

	damageFields   = []string{"body", "glass", "lights", "tires"}
	vehicleFields  = slices.Concat(stateFields, creationFields, readingFields)
	snapshotFields = withDistance(new(Server).snapshot(new(vehicles.Vehicle)), 0).Fields
)

// fingerprints are 4 bytes for each field of a snapshot, in the order of snapshotFields. They tell a
// field that the script has edited from one that is only out of date, such as a moving vehicle's x.
type fingerprints string

func fingerprintsOf(snapshot *lua.Table) fingerprints {
	var buffer [192]byte
	bytes := buffer[:0]
	for _, field := range snapshot.Fields {
		bytes = binary.LittleEndian.AppendUint32(bytes, uint32(arg.Fingerprint(field.Value)))
	}
	return fingerprints(bytes)
}

// match reports whether the snapshot had this value in a field.
func (f fingerprints) match(name string, value arg.Value) bool {
	offset := 4 * slices.IndexFunc(snapshotFields, func(field lua.Field) bool { return field.Key == name })
	return offset >= 0 && offset < len(f) && binary.LittleEndian.Uint32([]byte(f[offset:offset+4])) == uint32(arg.Fingerprint(value.Raw))
}

// edit is the table of a create or an update, which may be a snapshot that a script has changed.
type edit struct {
	arg.Value
	original fingerprints // of that snapshot, or empty
}

// editOf takes a table, and the fingerprints that snapshots.lua has kept for it.
func editOf(table, original arg.Value) edit {
	table.Table()
	return edit{table.Only(vehicleFields...), fingerprints(original.Or("").Text())}
}

// editFrom takes fields that a binding has named itself.
func editFrom(table *lua.Table) edit { return edit{Value: arg.Value{Raw: table}} }

// checkUnchanged refuses the first of these fields that the snapshot did not come with.
func (e edit) checkUnchanged(names []string) {
	first := len(names)
	for _, field := range e.Table().Fields {
		name, _ := field.Key.(string)
		index := slices.Index(names, name)
		if index >= 0 && field.Value != nil && !e.original.match(name, arg.Value{Raw: field.Value}) {
			first = min(first, index)
		}
	}
	if first < len(names) {
		e.Refuse(arg.ReadOnlyField, names[first])
	}
}

// either reads what a snapshot has under two names.
// If the two differ, it takes the one that was edited.
func (e edit) either(name string, other arg.Value) arg.Value {
	field := e.Field(name)
	switch {
	case !field.Given():
		return other
	case !other.Given() || field.Equals(other) || e.original.match(name, other):
		return field
	case !e.original.match(name, field):
		e.Refuse(arg.ConflictingField, name)
	}
	return other
}

// eitherAdded is [edit.either] for a second form that no snapshot comes with, so that in a copy of one it is the edit.
func (e edit) eitherAdded(name string, added arg.Value) arg.Value {
	if added.Given() && e.isCopy() {
		return added
	}
	return e.either(name, added)
}

// isCopy reports whether the table is a snapshot whose fingerprints are lost, as after a trip through JSON.
func (e edit) isCopy() bool { return e.original == "" && e.IsSnapshot() }

// patch reads the state's fields. A colour's channels that are left out stay as they are now.
func (e edit) patch(now vehicles.Trim) vehicles.Patch {
	nested := e.Field("damage").Only(damageFields...)
	return vehicles.Patch{
		Appearance: arg.Optional(e.Field("appearance"), arg.Value.Text),
		Health:     arg.Optional(e.Field("health"), arg.Value.Number),
		Flags:      arg.Optional(e.Field("flags"), arg.Unsigned[vehicles.Flags]),
		Primary:    core.Some(e.color("primaryColor", [3]string{"primaryR", "primaryG", "primaryB"}, now.Primary)),
		Secondary:  core.Some(e.color("secondaryColor", [3]string{"secondaryR", "secondaryG", "secondaryB"}, now.Secondary)),
		Doors:      arg.Optional(e.Field("doors"), arg.Unsigned[vehicles.Doors]),
		Windows:    arg.Optional(e.Field("windows"), arg.Unsigned[vehicles.Doors]),
		Body:       arg.Optional(e.either("bodyDamage", nested.Field("body")), arg.Value.Body),
		Glass:      arg.Optional(e.either("brokenGlass", nested.Field("glass")), arg.Unsigned[damage.Glass]),
		Lights:     arg.Optional(e.either("brokenLights", nested.Field("lights")), arg.Unsigned[damage.Lights]),
		Tires:      arg.Optional(e.either("tires", nested.Field("tires")), arg.Value.Tires),
	}
}

func (e edit) color(name string, channels [3]string, now vehicles.Color) vehicles.Color {
	whole := e.Field(name).OnlyParts("r", "g", "b")
	if !whole.Given() && !slices.ContainsFunc(channels[:], func(name string) bool { return e.Field(name).Given() }) {
		return now
	}
	channel := func(index int, letter string, now uint8) uint8 {
		part := whole.Part(letter, index)
		if whole.Given() && !part.Given() {
			arg.Check(core.ErrInvalid)
		}
		return arg.Optional(e.eitherAdded(channels[index], part), arg.Unsigned[uint8]).Or(now)
	}
	return vehicles.Color{R: channel(0, "r", now.R), G: channel(1, "g", now.G), B: channel(2, "b", now.B)}
}

// position reads a definition's position, or its x, y and z.
func (e edit) position() geom.Vec {
	whole := e.Field("position")
	if whole.Given() {
		whole.Position()
	}
	axis := func(name string, index int) float64 { return e.eitherAdded(name, whole.Part(name, index)).Number() }
	return geom.V(axis("x", 0), axis("y", 1), axis("z", 2))
}
