package script

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/host/internal/sim"
	"github.com/motorpool/motorpool/replica"
)

// testClient runs the client scripts of whichever resources the server is running.
type testClient struct {
	*Client
	test     *test
	mirrored []*resource.Instance // the server's, as of the last tick
}

func (t *test) connect(r *replica.Replica, entity func(core.VehicleID) int64) (sim.Scripts, error) {
	client, err := NewClient(r, ClientConfig{Runtime: t.runtime, Clock: t.players.Clock, Entity: entity})
	if err != nil {
		return nil, err
	}
	t.drain() // so that the engine sees the player's stats before the script changes them
	c := &testClient{Client: client, test: t}
	t.clients = append(t.clients, c)
	return c, nil
}

func (c *testClient) isBehind() bool { return !slices.Equal(c.mirrored, c.test.engine.group.Running()) }

// Tick starts no script before the server has welcomed the client.
func (c *testClient) Tick() {
	if c.api.Replica.Self() == 0 {
		return
	}
	if c.isBehind() {
		c.mirror(c.test.engine.group.Running())
	}
	c.Client.Tick()
}

func (c *testClient) mirror(running []*resource.Instance) {
	for _, in := range c.mirrored {
		if own := c.group.Find(in.Name); own != nil && !slices.Contains(running, in) {
			c.test.fail(c.group.Stop(own))
		}
	}
	for _, in := range running {
		if len(in.Client) > 0 && !slices.Contains(c.mirrored, in) {
			c.test.fail(c.start(in.Resource))
		}
	}
	c.mirrored = running
}

// Command waits for the client's own commands to be registered.
func (c *testClient) Command(line string) error {
	if c.mirrored == nil {
		return core.ErrHelloRequired
	}
	return c.Client.Command(line)
}

func (c *testClient) Close() error {
	c.test.clients = slices.DeleteFunc(c.test.clients, func(other *testClient) bool { return other == c })
	return c.Client.Close()
}
