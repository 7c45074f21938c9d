package motorpool_test

import (
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
)

func statsRig(t failer, config motorpool.StatsConfig) *rig {
	return newRig(t, motorpooltest.Config{World: motorpool.Config{Stats: config}})
}

func (r *rig) statsOf(id core.PlayerID) stats.Stats {
	r.t.Helper()
	s, known := r.World.Stats().Stats(id)
	if !known {
		r.t.Fatalf("player %d has no stats", id)
	}
	return s
}

func (r *rig) lifeOf(id core.PlayerID) stats.Life {
	life, _ := r.World.Stats().Life(id)
	return life
}

func (r *rig) hurt(victim core.PlayerID, hit stats.Hit) error {
	_, err := r.World.Stats().Damage(victim, hit)
	return err
}

// quiet lets a perfect link deliver everything, and forgets the events so far.
func (r *rig) quiet() {
	r.Run(300 * ms)
	r.drain()
	for _, c := range r.Clients() {
		c.Events()
	}
}

// confirmLives has a client's game carry out every revive and respawn at once.
func confirmLives(c *motorpooltest.Client) {
	c.OnEvent = func(event core.Event) {
		changed, _ := event.(replica.PhaseChanged)
		if _, respawning := event.(replica.Respawning); respawning || changed.Player == c.ID && changed.Life.Phase == stats.RevivePending {
			_ = c.Confirm() // the server may have stopped waiting
		}
	}
}

func phasesSeen(events []core.Event) (phases []stats.Phase) {
	for _, e := range motorpooltest.Only[replica.PhaseChanged](events) {
		phases = append(phases, e.Life.Phase)
	}
	return phases
}
