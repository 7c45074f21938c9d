package timesync

import "github.com/motorpool/motorpool/internal/pack"

// Pack codes the order.
func (o *Order) Pack(c *pack.Coder) {
	pack.Uint(c, &o.newest, &o.oldTick)
	c.Times(&o.oldSince)
	c.Bools(&o.started, &o.seeingOld)
}

// Pack codes the estimate.
func (o *Offset) Pack(c *pack.Coder) {
	pack.Int(c, &o.value, &o.target, &o.recent.least, &o.late.least)
	pack.Int(c, &o.recent.readings, &o.late.readings)
	c.Times(&o.lastRead, &o.recent.opened, &o.late.opened)
	c.Bools(&o.started)
}

// PackFormer codes a list, which may be nil.
func PackFormer(c *pack.Coder, list **Former) {
	pack.Pointer(c, list, func(f *Former) {
		pack.List(c, (*[]formerPlayer)(f), func(p *formerPlayer) {
			pack.Uint(c, &p.player)
			c.Times(&p.until)
		})
	})
}
