package main

import (
	"bytes"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// saveWorld returns the vehicles after a trip through their bytes, and those bytes.
func (r *run) saveWorld() (vehicles.Snapshot, []byte) {
	data, err := save.EncodeSnapshot(r.world.Snapshot())
	r.must(err)
	snapshot, err := save.DecodeSnapshot(data)
	r.must(err)
	return snapshot, data
}

func (r *run) exportPlayer(id core.PlayerID) save.Player {
	exported, _ := r.world.Players().Export(id)
	data, err := save.EncodePlayer(exported)
	r.must(err)
	exported, err = save.DecodePlayer(data)
	r.must(err)
	return exported
}

// restart crashes the server, and starts another from its save, which must save the same again.
func (r *run) restart() {
	snapshot, data := r.saveWorld()
	players, saved := r.players, map[core.PlayerID]save.Player{}
	for _, p := range players {
		saved[p.id] = r.exportPlayer(p.id)
	}
	r.boot()
	r.must(r.world.Load(snapshot))
	for _, v := range snapshot.Vehicles {
		r.stories[v.ID] = new(story)
	}
	again := r.world.Snapshot()
	again.LastID = snapshot.LastID
	second, err := save.EncodeSnapshot(again)
	if r.must(err); !bytes.Equal(data, second) {
		r.fail("the save\n%s\nwas loaded as\n%s", data, second)
	}
	for _, p := range players {
		r.must(r.connect(p.id))
		r.must(r.world.Players().Import(p.id, saved[p.id]))
	}
	r.tally.count("fault", "crash and load")
}

// parkAndFetch takes one vehicle through its saved form, as a garage does.
func parkAndFetch(r *run, v *owned) error {
	saved, _ := r.cars.Export(v.ID)
	data, err := save.EncodeVehicle(saved)
	r.must(err)
	saved, err = save.DecodeVehicle(data)
	r.must(err)
	r.must(v.by.Remove(v.ID))
	_, err = r.world.Owner(v.Owner).Create(saved.Definition)
	if core.CodeOf(err) != core.ErrEventsFull {
		r.must(err)
	}
	return err
}

// checkUnsaved requires a store that writes only the changes to end up with every keyed vehicle.
func (r *run) checkUnsaved() error {
	changes := r.cars.Unsaved()
	for _, change := range changes {
		for _, id := range r.cars.Assembly(change.ID) {
			v, _ := r.cars.Get(id)
			if v.StableKey != "" && !slices.ContainsFunc(changes, func(c vehicles.Unsaved) bool { return c.ID == id }) {
				r.fail("the store was given vehicle %d without %d, which is in its assembly", change.ID, id)
			}
		}
		if r.stored[change.StableKey] = change.Revision; change.Gone != 0 {
			delete(r.stored, change.StableKey)
		}
	}
	want := map[string]core.Revision{}
	for v := range r.cars.All() {
		if v.StableKey != "" {
			want[v.StableKey] = v.Revision
		}
	}
	if !maps.Equal(want, r.stored) {
		r.fail("the store has %v, and the world %v", r.stored, want)
	}
	return nil
}
