package sim

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// space holds all the vehicles of one bucket.
type space struct {
	*physics.Space
	bucket    core.Bucket
	simulated int
	deferred  int          // vehicles that have no body yet
	stale     []entity.Row // obstacles that have moved while nothing could hit them
	behind    bool         // one of them is not where its vehicle is
	active    bool         // it is in bodies.active
}

// open returns a bucket's space, making it with all the bucket's vehicles if there is none.
func (bs *bodies) open(bucket core.Bucket) *space {
	if sp := bs.spaces[bucket]; sp != nil {
		return sp
	}
	config := bs.Space
	config.Terrain = bs.terrains.ground(bucket)
	inner, _ := physics.NewSpace(config) // New has tried this config
	sp := &space{Space: inner, bucket: bucket}
	bs.spaces[bucket] = sp
	for _, root := range bs.rootsIn(bucket) {
		v := bs.Vehicles.At(root)
		bs.enterOrDefer(bs.layOut(root, v.Physics), &v)
	}
	return sp
}

func (bs *bodies) rootsIn(bucket core.Bucket) []entity.Row {
	ids := bs.Finder.InBucket(bucket)
	roots := make([]entity.Row, 0, len(ids))
	for _, id := range ids {
		if row, _ := bs.Table.Vehicle(id); bs.Table.At(row).Parent == entity.None {
			roots = append(roots, row)
		}
	}
	return roots
}

// changeGround gives a bucket's space its new terrain, and starts or stops its bodies.
func (bs *bodies) changeGround(bucket core.Bucket) {
	if sp := bs.spaces[bucket]; sp != nil {
		_ = sp.SetTerrain(bs.terrains.ground(bucket)) // no step is running
	}
	bs.sync()
	hasTerrain := bs.terrains.of(bucket) != nil
	for _, root := range bs.rootsIn(bucket) {
		if hasTerrain && bs.parking.has(root) && bs.byRow[root].deferredIn != nil { // it has no body to change
			bs.parking.examine(root, false)
		} else {
			bs.update(root, entity.Simulation)
		}
	}
}

// activate has the next tick look at a space.
func (bs *bodies) activate(sp *space) {
	if !sp.active {
		sp.active = true
		i, _ := slices.BinarySearchFunc(bs.active, sp.bucket, func(a *space, b core.Bucket) int { return cmp.Compare(a.bucket, b) })
		bs.active = slices.Insert(bs.active, i, sp)
	}
}

// retire closes the empty spaces, and stops stepping those in which nothing can move. A parked body
// that has been woken shows only in a step, so a space that has any waits until stepped is true.
func (bs *bodies) retire(stepped bool) {
	bs.active = slices.DeleteFunc(bs.active, func(sp *space) bool {
		if sp.Len()+sp.deferred == 0 {
			delete(bs.spaces, sp.bucket)
			return true
		}
		sp.active = sp.simulated > 0 || bs.parking.in(sp.bucket) && (!stepped || len(sp.stale) > 0)
		return !sp.active
	})
}
