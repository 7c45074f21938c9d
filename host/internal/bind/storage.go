package bind

import (
	"math"
	"slices"
	"strconv"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/kv"
)

// Values holds what the resources of a world have stored. Use [NewValues].
type Values struct {
	Stored *kv.Table
	guests *kv.Table // of the players without a subject, by id, until they leave
}

// NewValues returns those of a table.
func NewValues(stored *kv.Table) Values { return Values{stored, kv.New()} }

// Clone returns a copy whose changes are kept nowhere.
func (v Values) Clone() Values { return Values{v.Stored.Clone(), v.guests.Clone()} }

// Forget takes a player who has left.
func (v Values) Forget(player core.PlayerID) {
	for _, resource := range slices.Collect(v.guests.Resources()) {
		for _, record := range slices.Collect(v.guests.WithPrefix(guestKey(resource, player))) {
			v.guests.Delete(record.Key)
		}
	}
}

func guestKey(resource string, player core.PlayerID) kv.Key {
	return kv.Key{Resource: resource, Subject: strconv.FormatUint(uint64(player), 10)}
}

func (s *Server) storage() *lua.Table {
	return lua.Record(
		"get", arg.Read(func(a arg.List) lua.Value { return s.ownValues().get(a) }),
		"set", arg.Change(func(a arg.List) error { return s.ownValues().set(a) }),
		"keys", arg.Read(func(a arg.List) lua.Value { return s.ownValues().keys(a) }),
		"getPlayer", arg.Read(func(a arg.List) lua.Value { return s.playerValues(a.At(0)).get(rest(a, 1)) }),
		"setPlayer", arg.Change(func(a arg.List) error { return s.playerValues(a.At(0)).set(rest(a, 1)) }),
		"playerKeys", arg.Read(func(a arg.List) lua.Value { return s.playerValues(a.At(0)).keys(rest(a, 1)) }),
	)
}

// scope is one resource's own values, or those that it keeps for one player.
type scope struct {
	table *kv.Table
	base  kv.Key // without a name
	room  int    // bytes that a result may take
}

func (s *Server) ownValues() scope {
	return scope{s.Values.Stored, kv.Key{Resource: s.instance.Name}, s.instance.Room()}
}

// playerValues takes a joined player, or {subject = "…"} for one who may be away.
func (s *Server) playerValues(who arg.Value) scope {
	values := s.ownValues()
	if _, isTable := who.Raw.(*lua.Table); isTable {
		values.base.Subject = who.Only("subject").Field("subject").Text()
		if values.base.Subject == "" {
			arg.Check(core.ErrInvalid)
		}
		return values
	}
	player := s.joined(who).ID
	values.base.Subject = s.Subject(player)
	if values.base.Subject == "" {
		values.table, values.base = s.Values.guests, guestKey(s.instance.Name, player)
	}
	return values
}

func (s scope) key(name arg.Value) kv.Key {
	s.base.Name = name.Text()
	return s.base
}

func (s scope) get(a arg.List) lua.Value {
	text, exists := s.table.Get(s.key(a.At(0)))
	if !exists {
		return nil
	}
	return arg.Must(lua.FromJSON(text, s.room))
}

func (s scope) set(a arg.List) error {
	if !a.At(1).Given() {
		s.table.Delete(s.key(a.At(0)))
		return nil
	}
	return s.table.Set(s.key(a.At(0)), jsonOf(a.At(1).Raw))
}

// keys takes a prefix and a limit.
func (s scope) keys(a arg.List) lua.Value {
	const keyBytes = 48 // in Lua, beside the text
	limit := int(a.At(1).Or(int64(math.MaxInt32)).Integer(0, math.MaxInt32))
	names := new(lua.Table)
	for record := range s.table.WithPrefix(s.key(a.At(0).Or(""))) {
		if len(names.List) == limit {
			break
		}
		s.room -= keyBytes + len(record.Name)
		if s.room < 0 {
			arg.Check(core.ErrTooLarge)
		}
		names.List = append(names.List, record.Name)
	}
	return names
}
