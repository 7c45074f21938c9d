package rig

// TickAlone ticks a world that has no clients, and drops its events.
func (r *Rig) TickAlone() {
	r.Clock.Advance(TickTime)
	r.World.Tick()
	for range r.World.Events() {
		continue
	}
}
