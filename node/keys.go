package node

import (
	"hash/crc32"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
)

// A stable key is unique because one region keeps it, wherever its vehicle is. The vehicle starts in that region, so
// that one record has both. The record that has its removal also has a crossing that frees the key.

// keeperOf returns the region that keeps a stable key.
func (l *layout) keeperOf(key string) regionIndex {
	return regionIndex(crc32.ChecksumIEEE([]byte(key)) % uint32(len(l.areas)))
}

// keyTable is the stable keys that one region keeps.
type keyTable struct {
	byVehicle map[border.Ref]string
	byKey     map[string]border.Ref
}

func newKeyTable() keyTable { return keyTable{map[border.Ref]string{}, map[string]border.Ref{}} }

func (t keyTable) add(k takenKey) {
	delete(t.byVehicle, t.byKey[k.Key])
	t.byVehicle[k.Vehicle], t.byKey[k.Key] = k.Key, k.Vehicle
}

func (t keyTable) remove(vehicles ...border.Ref) {
	for _, vehicle := range vehicles {
		delete(t.byKey, t.byVehicle[vehicle])
		delete(t.byVehicle, vehicle)
	}
}

// keyGuard lets the world use the stable keys that this node's regions keep.
type keyGuard struct {
	holdings *holdings
	find     func(key string) (core.VehicleID, bool)
	granted  []string // to vehicles that have no region yet
}

// keeper returns the holding that may grant a key, or nil.
func (g *keyGuard) keeper(key string) *holding {
	if h := g.holdings.byRegion[g.holdings.layout.keeperOf(key)]; h != nil && !h.released {
		return h
	}
	return nil
}

// grant is asked about the key of each new vehicle.
func (g *keyGuard) grant(key string) error {
	hs := g.holdings
	if g.keeper(key) == nil {
		region := hs.layout.name(hs.layout.keeperOf(key))
		return ErrElsewhere.Because("the region %q keeps the stable key %q: create the vehicle in a call by Node.CallKey", region, key)
	}
	if id := g.vehicleWith(key); id != 0 {
		return core.ErrDuplicateKey.Because("vehicle %d has the stable key %q, or has had it until a moment ago", id, key)
	}
	g.granted = append(g.granted, key)
	return nil
}

// vehicleWith returns the vehicle that has a key which this node keeps, or 0.
func (g *keyGuard) vehicleWith(key string) core.VehicleID {
	if id, exists := g.find(key); exists {
		return id
	}
	h := g.keeper(key)
	vehicle := h.keys.byKey[key]
	if removedInThisTick := h.entities[vehicle] && !g.holdings.owns(vehicle); removedInThisTick {
		return 0
	}
	return core.VehicleID(vehicle.ID)
}

// settleGranted puts each new vehicle that has a key in the region that keeps it.
func (g *keyGuard) settleGranted() {
	for _, key := range g.granted {
		id, exists := g.find(key)
		if ref, h := border.VehicleRef(id), g.keeper(key); exists && g.holdings.settle(ref, h) {
			h.keys.add(takenKey{ref, key})
		}
	}
	g.granted = nil
}
