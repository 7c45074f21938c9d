package sim

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// terrains says what the ground of each bucket is.
type terrains struct {
	byBucket map[core.Bucket]physics.Terrain // those that were set, even to none
	shared   physics.Terrain                 // of every other bucket
	fallback physics.Terrain
}

// of returns a bucket's terrain other than the fallback, or nil.
func (t *terrains) of(bucket core.Bucket) physics.Terrain {
	if terrain, own := t.byBucket[bucket]; own {
		return terrain
	}
	return t.shared
}

// ground returns what a bucket's space runs on, or nil.
func (t *terrains) ground(bucket core.Bucket) physics.Terrain {
	if terrain := t.of(bucket); terrain != nil {
		return terrain
	}
	return t.fallback
}

func (t *terrains) set(bucket core.Bucket, terrain physics.Terrain) {
	t.byBucket[bucket] = terrain
	if terrain == nil && t.shared == nil {
		delete(t.byBucket, bucket)
	}
}

func (t *terrains) canSimulate(v *vehicles.Vehicle) bool {
	return t.of(v.Bucket) != nil || v.Mode == vehicles.ModeServer && t.fallback != nil
}

// HasTerrain reports whether a bucket has a terrain other than the fallback.
func (s *Spaces) HasTerrain(bucket core.Bucket) bool { return s.terrains.of(bucket) != nil }

// TerrainMessage returns what the clients in a bucket check their terrain against.
func (s *Spaces) TerrainMessage(bucket core.Bucket) wire.Terrain {
	fingerprint := physics.FingerprintOf(s.terrains.ground(bucket))
	return wire.Terrain{Fingerprint: fingerprint, Fallback: fingerprint != 0 && !s.HasTerrain(bucket)}
}

// SetTerrain gives a bucket its own terrain, or none for nil.
func (s *Spaces) SetTerrain(bucket core.Bucket, terrain physics.Terrain) error {
	if err := s.Journal.CheckNotInCallback(); err != nil {
		return err
	}
	s.terrains.set(bucket, terrain)
	s.releaseFallen(bucket)
	s.bodies.changeGround(bucket)
	return nil
}

// TerrainChanged wakes the bodies that reach a region of a bucket.
func (s *Spaces) TerrainChanged(bucket core.Bucket, region geom.Box) error {
	err := cmp.Or(s.Journal.CheckNotInCallback(), checkRegion(region))
	if err != nil {
		return err
	}
	s.bodies.sync()
	sp := s.bodies.spaces[bucket]
	if sp == nil {
		return nil
	}
	s.bodies.deferred.loadIn(sp, region)
	s.bodies.activate(sp)
	return sp.TerrainChanged(region)
}

func checkRegion(region geom.Box) error {
	if !region.Min.Finite() || !region.Max.Finite() {
		return core.ErrNotFinite.Because("region is %v", region)
	}
	if region.Min.Min(region.Max) != region.Min {
		return core.ErrInvalid.Because("region is %v, and its Min must not exceed its Max", region)
	}
	return nil
}
