package resource

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/manifest"
)

// BuiltIn is the name of the built-in resource, which also answers to BuiltInAlias.
const (
	BuiltIn      = "vehicles"
	BuiltInAlias = "cyberm_vehicles"
)

// AnswersTo reports whether a name stands for a resource.
func AnswersTo(r *manifest.Resource, name string) bool {
	return name == r.Name || name == BuiltInAlias && r.Name == BuiltIn
}

// DependsOn reports whether a manifest names another resource as a dependency.
func DependsOn(r, other *manifest.Resource) bool {
	return slices.ContainsFunc(r.Dependencies, func(name string) bool { return AnswersTo(other, name) })
}

// maxNesting bounds the calls between resources that are in progress at once.
const maxNesting = 32

// Failure is an error in a script.
type Failure struct {
	Resource, Message, Traceback string
	Stopped                      bool // it broke a cap
}

// Event is a call of every handler of a name.
type Event struct {
	Name   string
	Args   []lua.Value
	Source lua.Value // the global `source` meanwhile, if not nil
	Remote bool      // from the other side, and so only for resources that have registered it
}

// Group is the running resources of one side.
type Group struct {
	Limits    lua.Limits
	Now       func() core.Time
	WallClock func() time.Time
	Output    io.Writer
	Logger    *slog.Logger
	Report    func(Failure)
	Reserved  []string // names that no command may take
	// BeforeCall, if set, runs before a script calls an export or triggers an event, with a test of whom that reaches.
	BeforeCall func(isCalled func(*Instance) bool)

	running  []*Instance // in the order of their start; replaced and never edited, as a loop may be reading it
	commands map[string]Command
	depth    int
}

// Running lists the instances in the order of their start.
func (g *Group) Running() []*Instance { return g.running }

// Find returns the running instance of a name, or nil.
func (g *Group) Find(name string) *Instance {
	for _, in := range g.running {
		if in.Name == name {
			return in
		}
	}
	if name == BuiltInAlias {
		return g.Find(BuiltIn)
	}
	return nil
}

// Start runs a prepared instance's scripts. It fails only if they break a cap.
func (g *Group) Start(in *Instance) error {
	g.list(in)
	if in.Call("start"); in.state.Err() == nil {
		g.Emit(Event{Name: "onResourceStart", Args: []lua.Value{in.Name}})
	}
	if in.broken {
		return fmt.Errorf("%s was stopped: %w", in.Name, in.state.Err())
	}
	return nil
}

// list adds an instance last, or in the place of the one that it replaces, but always ahead of those that need it.
func (g *Group) list(in *Instance) {
	place, replaces := in.Place.Get()
	if !replaces {
		place = len(g.running)
	}
	g.running = slices.Insert(slices.Clone(g.running), min(place, len(g.running)), in)
	if replaces || slices.ContainsFunc(g.running, func(other *Instance) bool { return DependsOn(other.Resource, in.Resource) }) {
		g.running = dependenciesFirst(g.running)
	}
}

// dependenciesFirst moves an instance only to put it ahead of one that needs it.
func dependenciesFirst(instances []*Instance) (ordered []*Instance) {
	visited := map[*Instance]bool{}
	var visit func(*Instance)
	visit = func(in *Instance) {
		if visited[in] {
			return
		}
		visited[in] = true
		for _, other := range instances {
			if DependsOn(in.Resource, other.Resource) {
				visit(other)
			}
		}
		ordered = append(ordered, in)
	}
	for _, in := range instances {
		visit(in)
	}
	return ordered
}

// Stop tells every resource, this one included, and then closes it.
func (g *Group) Stop(in *Instance) error {
	if !in.stopping {
		in.stopping = true
		g.Emit(Event{Name: "onResourceStop", Args: []lua.Value{in.Name}})
	}
	in.state.Close()
	if in.Release != nil {
		if err := in.Release(); err != nil {
			return err // it stays listed, so that reap tries again
		}
		in.Release = nil
	}
	g.running = slices.DeleteFunc(slices.Clone(g.running), func(other *Instance) bool { return other == in })
	for name, command := range g.commands {
		if command.owner == in {
			delete(g.commands, name)
		}
	}
	return nil
}

// StopAll stops every resource, the newest first.
func (g *Group) StopAll() (err error) {
	for _, in := range slices.Backward(g.running) {
		err = cmp.Or(err, g.Stop(in))
	}
	return err
}

// Reap stops the instances that have broken a cap. Inside a script's call it does nothing.
func (g *Group) Reap() {
	for _, in := range g.running {
		if g.depth == 0 && in.state.Err() != nil {
			_ = g.Stop(in)
		}
	}
}

// Emit runs an event's handlers now.
func (g *Group) Emit(e Event) {
	for _, in := range g.running {
		in.Deliver(e)
	}
}

// Tick runs the threads and timers that are due.
func (g *Group) Tick() {
	now := g.Now()
	for _, in := range g.running {
		if due, waiting := in.due.Get(); waiting && due <= now {
			in.Call("tick", int64(now))
		}
	}
	g.Reap()
}

// IsWaiting reports whether any resource has a thread or a timer left.
func (g *Group) IsWaiting() bool {
	return slices.ContainsFunc(g.running, func(in *Instance) bool { return in.due != core.Option[core.Time]{} })
}

// Waiting returns the file and line of each resource's next thread or timer.
func (g *Group) Waiting() (places []string) {
	for _, in := range g.running {
		if place, waiting := lua.At(in.Call("waiting"), 0).(string); waiting {
			places = append(places, place)
		}
	}
	return places
}

// admit refuses a call to another resource that nests too deep, or whose values cannot be copied.
func (g *Group) admit(values []lua.Value) error {
	if g.depth >= maxNesting {
		return fmt.Errorf("events and exports nest deeper than %d", maxNesting)
	}
	_, err := lua.Marshal(nil, values)
	return err
}

// callExport takes a resource's name, an export's name and its arguments.
func (g *Group) callExport(args []lua.Value) ([]lua.Value, error) {
	name, _ := lua.At(args, 0).(string)
	if g.BeforeCall != nil {
		g.BeforeCall(func(in *Instance) bool { return AnswersTo(in.Resource, name) })
	}
	in := g.Find(name)
	if in == nil || len(args) < 2 {
		return nil, nil
	}
	if err := g.admit(args); err != nil {
		return nil, err
	}
	results, err := in.try("export", args[1:]...)
	if stopped := in.state.Err(); stopped != nil {
		return nil, fmt.Errorf("%s was stopped: %w", name, stopped)
	} else if err != nil {
		return nil, fmt.Errorf("the export %v of %s: %w", args[1], name, err)
	}
	return results, nil
}
