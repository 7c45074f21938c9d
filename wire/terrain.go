package wire

import "github.com/motorpool/motorpool/physics"

// Terrain lets a wire player check its terrain against that of its bucket. Until the first, the fingerprint is 0.
type Terrain struct {
	Fingerprint physics.Fingerprint // 0 if there is nothing to compare
	Fallback    bool                // only vehicles in server mode run on it, so the game's own map may differ
}

// Kind returns 93.
func (*Terrain) Kind() Kind { return 93 }

func (m *Terrain) code(c coder) coder {
	low, high := uint32(m.Fingerprint), uint32(m.Fingerprint>>32)
	u32(&c, &low)
	u32(&c, &high)
	if c.reading {
		m.Fingerprint = physics.Fingerprint(high)<<32 | physics.Fingerprint(low)
	}
	c.bits(&m.Fallback)
	return c
}
