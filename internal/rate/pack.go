package rate

import "github.com/motorpool/motorpool/internal/pack"

// Pack codes the bucket.
func (b *Bucket) Pack(c *pack.Coder) {
	c.Floats(&b.missing)
	c.Times(&b.updated)
}
