package vehicles

import (
	"hash/maphash"

	"github.com/motorpool/motorpool/physics"
)

// modelDigest is two hashes under secret seeds, so nobody can aim at a collision. crypto/sha256 would link all of
// Go's FIPS module into every client.
type modelDigest [2]uint64

// modelPool keeps one model for each distinct definition in use, so that equal
// models take memory once, are streamed once, and compare by pointer.
type modelPool struct {
	seeds    [2]maphash.Seed
	byDigest map[modelDigest]*pooledModel
	byModel  map[*physics.Model]*pooledModel // under each model, and under its alias

	// The model that was hashed last, as a host may create and remove one vehicle over and over.
	hashed *physics.Model
	digest modelDigest
}

type pooledModel struct {
	model    *physics.Model
	alias    *physics.Model // the latest equal model that was offered, so that it is hashed only once
	digest   modelDigest
	vehicles int
	text     []byte // its definition; nil until another world needs it
}

func newModelPool() modelPool {
	return modelPool{
		seeds:    [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()},
		byDigest: map[modelDigest]*pooledModel{},
		byModel:  map[*physics.Model]*pooledModel{},
	}
}

func (p *modelPool) digestOf(text []byte) modelDigest {
	return modelDigest{maphash.Bytes(p.seeds[0], text), maphash.Bytes(p.seeds[1], text)}
}

// acquire returns the pool's model that equals a compiled one, or nil for nil, and counts one more user.
func (p *modelPool) acquire(model *physics.Model) *physics.Model {
	if model == nil {
		return nil
	}
	pooled := p.byModel[model]
	if pooled == nil {
		pooled = p.add(model)
	}
	pooled.vehicles++
	return pooled.model
}

func (p *modelPool) add(model *physics.Model) *pooledModel {
	if model != p.hashed {
		text, _ := model.Definition().MarshalJSON() // a definition that compiled is valid
		p.hashed = model
		p.digest = p.digestOf(text)
	}
	pooled := p.byDigest[p.digest]
	if pooled == nil {
		pooled = &pooledModel{model: model, digest: p.digest}
		p.byDigest[p.digest] = pooled
	} else {
		delete(p.byModel, pooled.alias)
		pooled.alias = model
	}
	p.byModel[model] = pooled
	return pooled
}

// release undoes one acquire, given what that returned.
func (p *modelPool) release(model *physics.Model) {
	if model == nil {
		return
	}
	pooled := p.byModel[model]
	pooled.vehicles--
	if pooled.vehicles == 0 {
		delete(p.byDigest, pooled.digest)
		delete(p.byModel, pooled.model)
		delete(p.byModel, pooled.alias)
	}
}
