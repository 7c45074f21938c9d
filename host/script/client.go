package script

import (
	"path/filepath"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
)

// ClientConfig sets up a [Client]. The zero value works.
type ClientConfig struct {
	Runtime
	Clock core.Clock // by default the system's
	// Entity returns the game's own handle of a vehicle in view, for snapshots. By default it is 0.
	Entity func(core.VehicleID) int64
	// Warp shows a remote player in a seat at once, and Animate has one walk up
	// and get in. They are called only for a seat that the server has given.
	// Without Animate, scripts are told animated_entry_unsupported.
	Warp, Animate func(core.PlayerID, occupancy.Place) error
}

// Client runs client scripts over a replica, on its goroutine. The server sends
// no code: the game starts resources from its own disk. Use [NewClient], and [Client.Close] to free it.
type Client struct {
	api        *bind.Client
	group      *resource.Group
	catalog    *catalog
	translator bind.Translator
	pending    []resource.Event
}

// NewClient returns a client with no resource running.
func NewClient(r *replica.Replica, config ClientConfig) (*Client, error) {
	if err := config.Limits.validate(); err != nil {
		return nil, err
	}
	if config.Clock == nil {
		config.Clock = core.SystemClock()
	}
	api := &bind.Client{Replica: r, Entity: config.Entity, Warp: config.Warp, Animate: config.Animate}
	return &Client{api: api, group: config.group(config.Clock.Now), catalog: newCatalog("")}, nil
}

// Start runs the client scripts of the resource in a folder, as [Engine.Start] does the server's.
// It starts no dependency. A path such as "@other/file.lua" needs that resource to have started, or to be beside this one.
func (c *Client) Start(dir string) error {
	c.catalog.dir = filepath.Join(dir, "..")
	return c.load(manifest.Dir(dir))
}

// StartBuiltIn runs the client side of the built-in resource.
func (c *Client) StartBuiltIn() error { return c.load(builtIn) }

func (c *Client) load(from manifest.Folder) error {
	r, err := c.catalog.load(from)
	if err != nil {
		return err
	}
	c.catalog.known[r.Name] = from
	return c.start(r)
}

func (c *Client) start(r *manifest.Resource) error {
	defer c.group.Reap()
	if c.group.Find(r.Name) != nil {
		return ErrAlreadyRunning.Because("a resource is already named %q", r.Name)
	}
	in, err := c.group.Prepare(r, r.Client, nil, c.api.Bind)
	if err != nil {
		return err
	}
	return c.group.Start(in)
}

// Stop ends a resource.
func (c *Client) Stop(name string) error { return stop(c.group, name) }

// Handle takes an event that the game has drained from the replica. Its handlers run in the next [Client.Tick].
func (c *Client) Handle(event core.Event) {
	c.pending = append(c.pending, c.translator.Client(event)...)
}

// Tick runs the handlers of the events since the last tick, and then the threads and timers that are due.
func (c *Client) Tick() {
	pending := c.pending
	c.pending = nil
	for _, event := range pending {
		c.group.Emit(event)
	}
	c.group.Tick()
}

// Command runs a line that the player typed: here if a client script has
// registered the command, and otherwise on the server.
func (c *Client) Command(text string) error {
	line, err := resource.ParseLine(text)
	if err != nil || line.Raw == "" {
		return err
	}
	if command, local := c.group.Command(line.Name); local {
		command.Run(c.api.Replica.Self(), line)
		return nil
	}
	return c.api.Replica.Send(core.Reliable, CommandMessage(line.Raw))
}

// Close stops every resource, the newest first.
func (c *Client) Close() error { return c.group.StopAll() }
