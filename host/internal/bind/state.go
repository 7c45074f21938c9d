package bind

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/props"
)

const errServerOnly core.Code = "server_only"

// jsonOf returns a value as JSON, which any client can read, or ends the call.
func jsonOf(value lua.Value) string {
	text, err := lua.ToJSON(value)
	if err != nil {
		arg.Check(core.ErrInvalid)
	}
	return text
}

// setState takes a vehicle, a key, a value, and whether clients get it.
func (s *Server) setState(a arg.List) error {
	id, key := a.At(0).Vehicle(), a.At(1).Text()
	if !a.At(2).Given() {
		return s.Owner.DeleteProp(id, key)
	}
	replicated := a.At(3).Or(true).Bool()
	if a.At(3).Given() && replicated && isServerOnly(s.existing(a.At(0)).Props, key) {
		return errServerOnly
	}
	return s.Owner.SetProp(id, props.Prop{Key: key, Value: jsonOf(a.At(2).Raw), ServerOnly: !replicated})
}

func isServerOnly(bag props.Bag, key string) bool {
	for prop := range bag.All() {
		if prop.Key == key {
			return prop.ServerOnly
		}
	}
	return false
}

func decodeProp(text string) lua.Value {
	if value, err := lua.FromJSON(text, math.MaxInt); err == nil {
		return value
	}
	return text // a Go host wrote it
}

// stateOf returns one key's value, or with no key a table of all.
func stateOf(bag props.Bag, key arg.Value) lua.Value {
	if key.Given() {
		text, has := bag.Get(key.Text())
		return ifKnown(decodeProp(text), has)
	}
	table := new(lua.Table)
	for prop := range bag.All() {
		table.Add(prop.Key, decodeProp(prop.Value))
	}
	return table
}

// snapshotState returns the props that are server-only, or the others, or nil if there are none.
func snapshotState(bag props.Bag, serverOnly bool) lua.Value {
	var fields []lua.Field
	for prop := range bag.All() {
		if prop.ServerOnly == serverOnly {
			fields = append(fields, lua.Field{Key: prop.Key, Value: decodeProp(prop.Value)})
		}
	}
	if fields == nil {
		return nil
	}
	return &lua.Table{Fields: fields}
}

// stateBytes is about what a snapshot's state takes in Lua.
func stateBytes(bag props.Bag) (bytes int) {
	for prop := range bag.All() {
		bytes += 64 + 2*len(prop.Value)
	}
	return bytes
}

// props reads a definition's state and serverState.
func (e edit) props() props.Bag {
	var all []props.Prop
	for _, name := range []string{"state", "serverState"} {
		if !e.Field(name).Given() {
			continue
		}
		table := e.Field(name).Table()
		if len(table.List) > 0 {
			arg.Check(core.ErrInvalid)
		}
		for _, field := range table.Fields {
			key := arg.Value{Raw: field.Key}.Text()
			all = append(all, props.Prop{Key: key, Value: jsonOf(field.Value), ServerOnly: name == "serverState"})
		}
	}
	bag := props.Of(all...)
	if bag.Len() < len(all) {
		e.Refuse(arg.ConflictingField, "serverState")
	}
	return bag
}

// hideFromClients takes the server-only state and the physics definition out of every snapshot among some values,
// and the players who are hidden from a viewer. Viewer 0 is everyone.
func (s *Server) hideFromClients(viewer core.PlayerID, values ...lua.Value) {
	for _, value := range values {
		table, isTable := value.(*lua.Table)
		if !isTable {
			continue
		}
		if (arg.Value{Raw: table}).IsSnapshot() {
			table.Fields = slices.DeleteFunc(table.Fields, func(field lua.Field) bool {
				return field.Key == "serverState" || field.Key == "physics" && isDefinition(field.Value)
			})
			hidePlayers(table, s.World.Players(), viewer)
		}
		s.hideFromClients(viewer, table.List...)
		for _, field := range table.Fields {
			s.hideFromClients(viewer, field.Value)
		}
	}
}
