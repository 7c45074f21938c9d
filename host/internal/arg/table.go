package arg

import (
	"fmt"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/lua"
)

// FieldFault says why a field of a table is refused.
type FieldFault string

// The faults. Each is the start of a reason, as in "unknown_field:helth".
const (
	UnknownField     FieldFault = "unknown_field"
	ReadOnlyField    FieldFault = "read_only_field"
	ConflictingField FieldFault = "conflicting_field" // another field says something else of the same thing
)

// Table reads a table.
func (v Value) Table() *lua.Table {
	table, isTable := v.Raw.(*lua.Table)
	if !isTable {
		Check(core.ErrInvalid)
	}
	return table
}

// List reads a table that has only the keys 1..n.
func (v Value) List() []lua.Value {
	if len(v.Table().Fields) > 0 {
		Check(core.ErrInvalid)
	}
	return v.Table().List
}

// Field returns a field of a table that may itself be left out.
func (v Value) Field(name string) Value {
	if !v.Given() {
		return Value{name: name}
	}
	return Value{v.Table().Get(name), name}
}

// Part returns a field of a table that may also be written as a list, as {1, 2, 3} for {x = 1, y = 2, z = 3}.
func (v Value) Part(name string, index int) Value {
	if !v.Given() {
		return v.Field(name)
	}
	field, listed := v.Field(name), lua.At(v.Table().List, index)
	if field.Given() && listed != nil && !(Value{Raw: listed}).Equals(field) {
		v.Refuse(ConflictingField, name)
	}
	return field.Or(listed)
}

// Only refuses a table that has any key but these, and returns it. The table may be left out.
func (v Value) Only(names ...string) Value { return v.only(0, names) }

// OnlyParts is [Value.Only] for a table that may be written as a list, in the order of the names.
func (v Value) OnlyParts(names ...string) Value { return v.only(len(names), names) }

func (v Value) only(listed int, names []string) Value {
	if !v.Given() {
		return v
	}
	table := v.Table()
	var unknown []string
	if len(table.List) > listed {
		unknown = append(unknown, fmt.Sprint(listed+1))
	}
	for _, field := range table.Fields {
		if name, _ := field.Key.(string); !slices.Contains(names, name) {
			unknown = append(unknown, keyName(field.Key))
		}
	}
	if len(unknown) > 0 {
		v.Refuse(UnknownField, slices.Min(unknown)) // as Lua lists keys in another order in each run
	}
	return v
}

func keyName(key lua.Value) string {
	switch key.(type) {
	case *lua.Table, lua.Opaque:
		return "?"
	}
	return fmt.Sprintf("%.64s", fmt.Sprint(key))
}

// Refuse ends the call because of one field of this table.
func (v Value) Refuse(fault FieldFault, name string) {
	if v.name != "" {
		name = v.name + "." + name
	}
	Check(core.Code(string(fault) + ":" + name))
}
