// Package resource runs the resources of one side, a server or a client: their
// threads, events, exports and commands. It knows nothing of the game.
package resource

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/manifest"
)

var (
	//go:embed scheduler.lua
	schedulerSource string
	//go:embed events.lua
	eventsSource string
	//go:embed start.lua
	startSource string
)

// NetPermission is needed to send events over the network, or to receive them.
const NetPermission = "network.events"

// Denied is the refusal for a permission that is missing.
func Denied(permission string) error { return core.Code("permission_denied:" + permission) }

// Instance is one run of a resource, in a Lua state of its own.
type Instance struct {
	*manifest.Resource
	// Release, if set, takes away what the instance has added to the game.
	Release func() error
	// Reloading tells Release that another version is about to start.
	Reloading bool
	// Place is the index in [Group.Running] of the version that it replaces, so that handlers keep their order.
	Place core.Option[int]

	group     *Group
	state     *lua.State
	heard     map[string]bool // the events that have a handler
	netEvents map[string]bool // those that the other side may raise
	due       core.Option[core.Time]
	stopping  bool
	broken    bool     // it has broken a cap, which has been reported
	failure   *Failure // the first
	warned    map[string]bool
}

// Bindings are what one side gives to an instance.
type Bindings struct {
	Globals *lua.Table // with a table under "CyberM"
	// AddArbiter and RemoveArbiter serve combat.onDamage and offDamage.
	AddArbiter, RemoveArbiter lua.Func
	// Source is Lua that completes the globals, before any script runs.
	Source string
}

// Prepare compiles a resource, and runs none of it. The scripts of the other side are only checked.
func (g *Group) Prepare(r *manifest.Resource, own, other []manifest.Script, bind func(*Instance) Bindings) (*Instance, error) {
	in := &Instance{Resource: r, group: g, heard: map[string]bool{}, netEvents: map[string]bool{}, warned: map[string]bool{}}
	bindings := bind(in)
	program := schedulerSource + eventsSource + startSource + bindings.Source + "return entries"
	var err error
	if in.state, err = lua.Open(g.Limits, program, in.host(bindings)); err != nil {
		return nil, err
	}
	for i, script := range slices.Concat(own, other) {
		if _, err := in.state.Call("compile", script.Name, script.Source, i < len(own)); err != nil {
			in.Discard()
			return nil, err
		}
	}
	return in, nil
}

// Discard frees an instance that was never started.
func (in *Instance) Discard() { in.state.Close() }

// Memory returns the bytes that the instance's state holds.
func (in *Instance) Memory() int { return in.state.Memory() }

// Room returns the most bytes that the result of the running binding may take.
func (in *Instance) Room() int { return in.state.Room() }

// Need returns the check for calls that any of these permissions opens. If the
// manifest has none of them, it denies the first, and logs that once.
func (in *Instance) Need(permissions ...string) (check func() error) {
	if len(permissions) == 0 || slices.ContainsFunc(permissions, func(p string) bool { return slices.Contains(in.Permissions, p) }) {
		return func() error { return nil }
	}
	denial := Denied(permissions[0])
	return func() error {
		in.warnOnce("a call was denied, as the manifest lacks its permission", "permission", permissions[0])
		return denial
	}
}

// warnOnce logs each message and value once, and a bounded number in all.
func (in *Instance) warnOnce(message, key, value string) {
	const maxWarnings = 100
	if in.warned[key+value] || len(in.warned) == maxWarnings {
		return
	}
	in.warned[key+value] = true
	in.group.Logger.Warn(message, "resource", in.Name, key, value)
}

// Call runs one of the runtime's entries. If that fails, it reports why and returns nothing.
func (in *Instance) Call(entry string, args ...lua.Value) []lua.Value {
	results, err := in.try(entry, args...)
	if err != nil && in.state.Err() == nil {
		in.report(Failure{Message: err.Error()})
	}
	return results
}

// try is Call for a caller that takes the error. A broken cap is still reported.
func (in *Instance) try(entry string, args ...lua.Value) ([]lua.Value, error) {
	in.group.depth++
	results, err := in.state.Call(entry, args...)
	in.group.depth--
	if err != nil && in.state.Err() != nil && !in.broken && !errors.Is(err, lua.ErrClosed) {
		in.Abort(err)
	}
	return results, err
}

// Abort runs no more of the instance. The group stops it as soon as no script is running.
func (in *Instance) Abort(why error) {
	in.broken = true
	in.state.Close()
	in.report(Failure{Message: why.Error(), Stopped: true})
}

func (in *Instance) report(f Failure) {
	f.Resource = in.Name
	in.failure = cmp.Or(in.failure, &f)
	in.group.Report(f)
}

// FirstFailure returns the first error that a script has raised and not caught, or nil.
func (in *Instance) FirstFailure() *Failure { return in.failure }

// host returns the functions that the runtime is built on.
func (in *Instance) host(b Bindings) *lua.Table {
	g := in.group
	b.Globals.Add(
		"GetCurrentResourceName", arg.Read(func(arg.List) lua.Value { return in.Name }),
		"LoadResourceFile", arg.Read(in.loadFile), "os", wallClock(g.WallClock).library(),
		"json", lua.Record("encode", lua.Func(encodeJSON), "decode", arg.Read(in.decodeJSON)),
	)
	return lua.Record(
		"globals", b.Globals, "addArbiter", b.AddArbiter, "removeArbiter", b.RemoveArbiter,
		"now", arg.Read(func(arg.List) lua.Value { return int64(g.Now()) }),
		"wake", notice(func(a arg.List) {
			in.due = arg.Optional(a.At(0), func(v arg.Value) core.Time { return core.Time(v.Raw.(int64)) })
		}),
		"print", notice(func(a arg.List) { _, _ = io.WriteString(g.Output, a.At(0).Text()+"\n") }),
		"fail", notice(func(a arg.List) {
			in.report(Failure{Message: a.At(0).Text(), Traceback: a.At(1).Text()})
		}),
		"listen", notice(func(a arg.List) {
			if name := a.At(0).Text(); a.At(1).Bool() {
				in.heard[name] = true
			} else {
				delete(in.heard, name)
			}
		}),
		"allowNetEvent", arg.Change(func(a arg.List) error {
			arg.Check(in.Need(NetPermission)())
			in.netEvents[a.At(0).Text()] = true
			return nil
		}),
		"heardElsewhere", arg.Read(func(a arg.List) lua.Value {
			name := a.At(0).Text()
			hears := func(other *Instance) bool { return other != in && other.heard[name] }
			if g.BeforeCall != nil {
				g.BeforeCall(hears)
			}
			return slices.ContainsFunc(g.running, hears)
		}),
		"trigger", lua.Func(in.trigger),
		"callExport", lua.Func(g.callExport),
		"registerCommand", arg.Read(in.registerCommand),
	)
}

func encodeJSON(args []lua.Value) ([]lua.Value, error) {
	text, err := lua.ToJSON(lua.At(args, 0))
	return []lua.Value{text}, err
}

func (in *Instance) decodeJSON(a arg.List) lua.Value {
	return arg.Must(lua.FromJSON(a.At(0).Text(), in.Room()))
}

func notice(take func(arg.List)) lua.Func {
	return func(args []lua.Value) ([]lua.Value, error) {
		take(args)
		return nil, nil
	}
}

// trigger takes an event's name, the key under which its own resource keeps the arguments, and those.
func (in *Instance) trigger(args []lua.Value) ([]lua.Value, error) {
	name, key, values := arg.List(args).At(0).Text(), args[1], args[2:]
	if err := in.group.admit(values); err != nil {
		return nil, fmt.Errorf("the event %q: %w", name, err)
	}
	for _, other := range in.group.running {
		if other == in {
			in.Call("ownEvent", name, key)
		} else {
			other.Deliver(Event{Name: name, Args: values})
		}
	}
	return nil, nil
}

// Deliver runs the instance's handlers of an event now.
func (in *Instance) Deliver(e Event) {
	if in.heard[e.Name] && (!e.Remote || in.netEvents[e.Name]) {
		in.Call("event", append([]lua.Value{e.Name, e.Source}, e.Args...)...)
	}
}
