package bind

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/vehicles"
)

const maskBits, tireCount = 32, 64

func (s *Server) addDamage(api *lua.Table, g gate) {
	api.Add(
		"getDamage", g.read(func(a arg.List) lua.Value {
			vehicle, exists := s.World.Vehicles().Get(a.At(0).Vehicle())
			return ifKnown(damageTable(&vehicle.Damage, bodyTable(&vehicle.Damage.Body)), exists)
		}),
		"setDamage", s.setter(g, "damage"),
		"repair", g.change(func(a arg.List) error {
			return s.Owner.Repair(a.At(0).Vehicle(), damage.Scope(a.At(1).Or("").Text()))
		}),
		"registerDamageProfile", g.change(func(a arg.List) error { return s.setProfile(a.At(0).Text(), profileOf(a.At(1))) }),
		"getDamageProfile", g.read(func(a arg.List) lua.Value {
			profile, exists := s.Owner.Profile(a.At(0).Text())
			glass := new(lua.Table)
			for _, name := range slices.Sorted(maps.Keys(profile.Panes)) {
				glass.Add(name, int64(profile.Panes[name]))
			}
			return ifKnown(lua.Record("glass", glass, "bodyZones", zonesTable(profile.Zones)), exists)
		}),
	)
}

func (s *Server) setProfile(record string, profile damage.Profile) error {
	total := s.profileBytes + sizeOfProfile(profile)
	if old, replaces := s.Owner.Profile(record); replaces {
		total -= sizeOfProfile(old)
	}
	if total > s.instance.Room() {
		return core.ErrLimit
	}
	arg.Check(s.Owner.SetProfile(record, profile))
	s.profileBytes = total
	return nil
}

// sizeOfProfile estimates the bytes that the world keeps for a profile's names.
func sizeOfProfile(profile damage.Profile) (bytes int) {
	const entryBytes = 48
	for name := range profile.Panes {
		bytes += entryBytes + len(name)
	}
	for name := range profile.Zones {
		bytes += entryBytes + len(name)
	}
	return bytes
}

func profileOf(v arg.Value) damage.Profile {
	v.Only("glass", "bodyZones").Table()
	return damage.Profile{
		Panes: byName(v.Field("glass"), func(bit arg.Value) int { return int(bit.Integer(0, maskBits-1)) }),
		Zones: byName(v.Field("bodyZones"), arg.Value.Cells),
	}
}

// byName reads a table whose keys are all strings, and that may be left out.
func byName[T any](v arg.Value, read func(arg.Value) T) map[string]T {
	table, values := v.Or(new(lua.Table)).Table(), map[string]T{}
	if len(table.List) > 0 {
		arg.Check(core.ErrInvalid)
	}
	for _, field := range table.Fields {
		values[arg.Value{Raw: field.Key}.Text()] = read(arg.Value{Raw: field.Value})
	}
	return values
}

func (s *Server) profile(id arg.Value) damage.Profile {
	profile, _ := s.Owner.Profile(s.existing(id).Record)
	return profile
}

func (s *Server) addBody(api *lua.Table, g gate) {
	api.Add("setBodyDamage", s.setter(g, "bodyDamage"))
	s.addCells(api, g, "BodyCell", func(a arg.List) damage.Cells { return a.At(1).Cell() })
	s.addCells(api, g, "BodyZone", func(a arg.List) damage.Cells {
		if a.At(1).IsName() {
			return arg.Must(s.profile(a.At(0)).Zone(a.At(1).Text()))
		}
		return a.At(1).Cells()
	})
}

// addCells adds the three calls for one way of choosing cells.
func (s *Server) addCells(api *lua.Table, g gate, noun string, choose func(arg.List) damage.Cells) {
	api.Add(
		"set"+noun, g.change(func(a arg.List) error {
			body, cells, depth := s.existing(a.At(0)).Damage.Body, choose(a), a.At(2).Number()
			for i := range body {
				if cells.Has(i) {
					body[i] = depth
				}
			}
			return s.Owner.Update(a.At(0).Vehicle(), vehicles.Patch{Body: core.Some(body)})
		}),
		"damage"+noun, g.change(func(a arg.List) error {
			return s.Owner.Harm(a.At(0).Vehicle(), damage.Harm{Cells: choose(a), Depth: a.At(2).Number()})
		}),
		"repair"+noun, g.change(func(a arg.List) error { return s.Owner.RepairParts(a.At(0).Vehicle(), damage.Parts{Cells: choose(a)}) }),
	)
}

func (s *Server) addBreakables(api *lua.Table, g gate) {
	s.addBreakable(api, g, "Glass", func(a arg.List) damage.Parts {
		if a.At(1).IsName() {
			return damage.Parts{Glass: arg.Must(s.profile(a.At(0)).Pane(a.At(1).Text()))}
		}
		return damage.Parts{Glass: 1 << a.At(1).Integer(0, maskBits-1)}
	})
	s.addBreakable(api, g, "Light", func(a arg.List) damage.Parts { return damage.Parts{Lights: 1 << a.At(1).Integer(0, maskBits-1)} })
	s.addBreakable(api, g, "Tire", func(a arg.List) damage.Parts { return damage.Parts{Tires: 1 << a.At(1).Integer(0, tireCount-1)} })
	repairAll := func(scope damage.Scope) lua.Func {
		return g.change(func(a arg.List) error { return s.Owner.Repair(a.At(0).Vehicle(), scope) })
	}
	api.Add(
		"setGlassMask", s.setter(g, "brokenGlass"), "repairAllGlass", repairAll(damage.ScopeGlass),
		"setLightMask", s.setter(g, "brokenLights"), "repairAllLights", repairAll(damage.ScopeLights),
		"setTireMask", s.setter(g, "tires"), "repairAllTires", repairAll(damage.ScopeTires),
		"breakAllGlass", g.change(func(a arg.List) error {
			count := a.At(1).Or(int64(maskBits)).Integer(0, maskBits)
			return s.Owner.Harm(a.At(0).Vehicle(), damage.Harm{Glass: damage.AllGlass >> (maskBits - count)})
		}),
	)
}

// addBreakable adds the three calls for one kind of part.
func (s *Server) addBreakable(api *lua.Table, g gate, noun string, choose func(arg.List) damage.Parts) {
	set := func(a arg.List, broken bool) error {
		id, part := a.At(0).Vehicle(), choose(a)
		if broken {
			return s.Owner.Harm(id, damage.Harm{Glass: part.Glass, Lights: part.Lights, Tires: part.Tires})
		}
		return s.Owner.RepairParts(id, part)
	}
	addSwitch(api, g, [3]string{"set" + noun + "Broken", "break" + noun, "repair" + noun}, set)
}

// addSwitch adds a call whose third argument says on or off, one for on, and one for off.
func addSwitch(api *lua.Table, g gate, names [3]string, set func(a arg.List, on bool) error) {
	api.Add(
		names[0], g.change(func(a arg.List) error { return set(a, a.At(2).Bool()) }),
		names[1], g.change(func(a arg.List) error { return set(a, true) }),
		names[2], g.change(func(a arg.List) error { return set(a, false) }),
	)
}
