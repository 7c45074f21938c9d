package main

import (
	"errors"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/vehicles"
)

// stableKeys are so few that nodes compete for them.
var stableKeys = []string{"ambulance", "bus", "crane"}

// toggleKeyed removes a key's vehicle if a node owns it, and in any case asks for a new one.
func (h *host) toggleKeyed(n *motorpooltest.Node, key string) {
	if id, exists := n.World.Vehicles().Find(key); exists {
		_ = h.remove(n, id) // refused for a guest
	}
	n.Node.CallKey(key, nil, nil)
}

// createKeyed mostly makes a vehicle where the key's node has no guest of it.
func (h *host) createKeyed(n *motorpooltest.Node, key string) error {
	position := h.somewhere().Scale(20).Add(geom.V(0, 50, 0))
	id, err := h.tryCreate(n, vehicles.Definition{StableKey: key, Position: position})
	if err != nil && !errors.Is(err, core.ErrDuplicateKey) {
		h.failf("the key %q: %w", key, err)
	}
	h.logf("node %d: the key %q: vehicle %d, %v", n.Node.ID(), key, id, err)
	if err == nil {
		h.tally.counts["keys granted"]++
	} else {
		h.tally.counts["keys refused"]++
	}
	return err
}

// checkKeysAreFree requires each key to be granted if, and only if, no vehicle has it.
func (h *host) checkKeysAreFree() {
	open := len(stableKeys)
	for _, key := range stableKeys {
		used := slices.ContainsFunc(h.Nodes(), func(n *motorpooltest.Node) bool {
			_, exists := n.World.Vehicles().Find(key)
			return exists
		})
		h.Nodes()[0].Node.CallKey(key, nil, func(_ []byte, err error) {
			open--
			if (err != nil) != used {
				h.failf("the key %q is in use: %v, and creating it gave %v", key, used, err)
			}
		})
	}
	h.await("the keys", time.Second, func() bool { return open == 0 })
}
