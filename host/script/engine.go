package script

import (
	"fmt"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/access"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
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
	// Subject returns who a joined player is in the access list, such as the
	// subject of the join token. Without it, players have only what the list grants to "*".
	Subject func(core.PlayerID) string
	// Storage keeps the keyed vehicles of stopped resources. By default they are kept in memory.
	Storage Storage
}

// Engine runs the server scripts of one world's resources. It belongs to the
// world's goroutine. Use [New], and [Engine.Close] to free it.
type Engine struct {
	world   *motorpool.World
	config  Config
	group   *resource.Group
	access  access.List
	sources map[string]source // of every resource that has been started, by name

	translator bind.Translator
	pending    []func()                    // the events and commands for the next tick
	echoes     map[*resource.Instance]int  // not nil while they run
	typedUntil map[core.PlayerID]core.Time // when each player's commands so far are paid for
	globals    *lua.Table                  // that a test adds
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
		world: world, config: config, group: config.group(world.Now),
		sources: map[string]source{}, typedUntil: map[core.PlayerID]core.Time{}, globals: new(lua.Table),
	}
	for _, command := range consoleCommands() {
		e.group.Reserved = append(e.group.Reserved, command.name)
	}
	if err := e.reloadAccess(); err != nil {
		return nil, err
	}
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
	} else if left, hasLeft := event.(core.PlayerLeft); hasLeft {
		e.pending = append(e.pending, func() { delete(e.typedUntil, left.Player) })
	}
	for _, heard := range e.translator.Server(e.world, event) {
		e.pending = append(e.pending, func() { e.group.Emit(heard) })
	}
}

// Tick runs the handlers of the events since the last tick, and then the
// threads and timers that are due. What they change raises events for the next tick.
func (e *Engine) Tick() {
	pending := e.pending
	e.pending, e.echoes = nil, map[*resource.Instance]int{}
	for _, run := range pending {
		run()
	}
	e.echoes = nil
	e.group.Tick()
}

func (e *Engine) countChange(in *resource.Instance) {
	if e.echoes == nil {
		return
	}
	if e.echoes[in]++; e.echoes[in] == maxEchoes {
		in.Abort(fmt.Errorf("%s: its event handlers made %d changes in one tick; does one cause its own event?", in.Name, maxEchoes))
	}
}

// Close stops every resource, the newest first. Drain [motorpool.Vehicles.Unsaved] once more after it.
func (e *Engine) Close() error {
	e.pending = nil
	return e.group.StopAll()
}
