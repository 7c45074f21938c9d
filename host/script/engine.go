package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/access"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/vehicles"
)

// maxEchoes bounds the changes that one resource's event handlers make in a tick.
// Without it, a handler that causes its own event twice would double the work each tick.
const maxEchoes = 100_000

// Config sets up an [Engine]. The zero value works.
type Config struct {
	Runtime
	// Dir is the folder whose subfolders are resources, for [Engine.StartAll] and the console's start.
	Dir string
	// AccessFile is the JSON access list, which the console's acl.reload reads
	// again. Without one, only the console may run restricted commands.
	AccessFile string
	// Subject returns who a joined player is in the access list and in storage, such as the
	// subject of the join token. Without it, players have only what the list grants to "*".
	Subject func(core.PlayerID) string
	// Storage keeps the keyed vehicles of stopped resources, and if it is a [ValueStorage] what scripts
	// store. By default both are kept in memory.
	Storage Storage
	// Commands are the host's own.
	Commands []HostCommand
}

// Engine runs the server scripts of one world's resources. It belongs to the
// world's goroutine. Use [New], and [Engine.Close] to free it.
type Engine struct {
	world    *motorpool.World
	config   Config
	group    *resource.Group
	access   access.List
	catalog  *catalog
	values   bind.Values
	starts   starts
	grants   *bind.Grants
	withdraw func()

	translator bind.Translator
	pending    []func()                    // the events and commands for the next tick
	echoes     map[*resource.Instance]int  // not nil while they run
	typedUntil map[core.PlayerID]core.Time // when each player's commands so far are paid for
	dropped    map[core.PlayerID]bool      // whose playerDropped has run ahead of the world's event
	globals    *lua.Table                  // that a test adds
	beforeUse  func()                      // of a trial; see [bind.Server.BeforeUse]
}

// New returns an engine with no resource running, or says what is wrong with
// the access list. The world's [motorpool.Config.Up] must be geom.ZUp.
func New(world *motorpool.World, config Config) (*Engine, error) {
	if err := config.Limits.validate(); err != nil {
		return nil, err
	}
	if config.Storage == nil {
		config.Storage = new(memoryStorage)
	}
	e := &Engine{
		world: world, config: config, group: config.group(world.Now), grants: bind.NewGrants(world),
		catalog: newCatalog(config.Dir), values: bind.NewValues(valuesOf(config.Storage)),
		typedUntil: map[core.PlayerID]core.Time{}, dropped: map[core.PlayerID]bool{}, globals: new(lua.Table),
	}
	for _, command := range consoleCommands() {
		e.group.Reserved = append(e.group.Reserved, command.name)
	}
	if err := e.reloadAccess(); err != nil {
		return nil, err
	}
	e.withdraw = world.Provide(e)
	return e, nil
}

// reloadAccess reads [Config.AccessFile] again, if there is one. After an error the old list stays.
func (e *Engine) reloadAccess() error {
	if e.config.AccessFile == "" {
		return nil
	}
	list, err := access.Load(e.config.AccessFile)
	if err == nil {
		e.access = list
	}
	return err
}

// Handle takes an event that the host has drained from the world. Give it every
// one. It runs no script: handlers, net events and players' commands run in the next [Engine.Tick].
func (e *Engine) Handle(event core.Event) {
	if custom, isCustom := event.(core.Custom); isCustom {
		if line, isCommand := bind.CommandOf(custom.Data); isCommand {
			subject := e.subject(custom.Player)
			e.pending = append(e.pending, func() { e.serveCommand(custom.Player, subject, line) })
		}
	}
	if fell, hasFallen := event.(vehicles.Fell); hasFallen {
		vehicle, _ := e.world.Vehicles().Get(fell.Vehicle)
		e.config.logger().Warn("a vehicle fell off the map",
			"vehicle", fell.Vehicle, "resource", vehicle.Owner, "key", vehicle.StableKey, "position", fell.Position)
	}
	translated := e.translator.Server(e.world, event)
	if left, hasLeft := event.(core.PlayerLeft); hasLeft {
		e.forgetPaidCommands()
		e.grants.Forget(left.Player)
		e.values.Forget(left.Player)
		if e.dropped[left.Player] {
			delete(e.dropped, left.Player)
			return
		}
	}
	for _, heard := range translated {
		e.pending = append(e.pending, func() { e.group.Emit(heard) })
	}
}

// forgetPaidCommands keeps what a player still owes, so that reconnecting refills nothing.
func (e *Engine) forgetPaidCommands() {
	now := e.world.Now()
	maps.DeleteFunc(e.typedUntil, func(_ core.PlayerID, until core.Time) bool { return until <= now })
}

// Drop runs the handlers that are waiting, and then those of playerDropped, while the player is still in
// the world. Call it after [Engine.Handle] has had every event, and just before [motorpool.World.Leave].
// A hub of the same world does that by itself.
func (e *Engine) Drop(player core.PlayerID) {
	if _, joined := e.world.Players().Get(player); !joined || e.dropped[player] {
		return
	}
	e.dropped[player] = true
	for _, heard := range new(bind.Translator).Server(e.world, core.PlayerLeft{Player: player}) {
		e.pending = append(e.pending, func() { e.group.Emit(heard) })
	}
	e.runPending()
	e.group.Reap() // one that has just broken a cap gives up its grants before the player is saved
}

// Tick runs the handlers of the events since the last tick, and then the
// threads and timers that are due. What they change raises events for the next tick.
func (e *Engine) Tick() {
	e.grants.Retry()
	e.runPending()
	e.continueStarts()
	e.reportStrayRecords()
	e.group.Tick()
}

// runPending keeps the order even if a handler calls it again, through [Engine.Drop].
func (e *Engine) runPending() {
	if e.echoes == nil {
		e.echoes = map[*resource.Instance]int{}
		defer func() { e.echoes = nil }()
	}
	for len(e.pending) > 0 {
		run := e.pending[0]
		e.pending = e.pending[1:]
		run()
	}
	e.pending = nil
}

func (e *Engine) countChange(in *resource.Instance) {
	if e.echoes == nil {
		return
	}
	e.echoes[in]++
	if limit := maxEchoes + e.starts.moved; e.echoes[in] == limit {
		in.Abort(fmt.Errorf("%s: its event handlers made %d changes in one tick; does one cause its own event?", in.Name, limit))
	}
}

// Close stops every resource, the newest first and each before its dependencies.
// Drain [motorpool.Vehicles.Unsaved] once more after it.
func (e *Engine) Close() (err error) {
	e.withdraw()
	e.pending = nil
	for _, in := range slices.Backward(e.instances()) {
		if e.find(in.Name) == in {
			err = errors.Join(err, e.stopWithDependents(in))
		}
	}
	return err
}

// discard frees every Lua state, and runs no handler.
func (e *Engine) discard() {
	for _, in := range e.instances() {
		in.Discard()
	}
}
