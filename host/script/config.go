// Package script runs Lua resources on a world, and on its clients.
//
// The host owns the [motorpool.World], which must be Z-up, and uses the
// [Engine] on the same goroutine. Each tick it drains the world's events into
// [Engine.Handle], and then calls [Engine.Tick]. docs/lua.md has the API that scripts see.
//
// Scripts need cgo and the Lua 5.4 library. Without cgo the package still
// builds, and starting a resource returns [ErrUnavailable]. The cap on time uses
// the signal SIGVTALRM, which the host must leave alone. On Linux, importing the
// package raises the default stack of new threads to 8 MiB if it is less, as with musl.
package script

import (
	"cmp"
	"io"
	"log/slog"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// ErrUnavailable says that this build has no Lua.
var ErrUnavailable = lua.ErrUnavailable

// Refusals of resources and commands.
const (
	ErrUnknownResource core.Code = "unknown_resource"
	ErrAlreadyRunning  core.Code = "already_running"
	ErrDependencyCycle core.Code = "dependency_cycle"
	ErrUnknownCommand            = resource.ErrUnknownCommand
)

// Limits are the caps of each resource. One that breaks a cap is stopped. A zero field takes its default.
type Limits struct {
	Memory       int           // bytes; default 64 MiB
	Instructions int64         // in one call: a start, an event, a command, or one tick's threads; default 100 million
	Time         time.Duration // of the processor in one call; default 2 s
}

// Runtime is what the server and a client both need. The zero value works.
type Runtime struct {
	Limits Limits
	Output io.Writer    // for print and the console's answers; by default nowhere
	Logger *slog.Logger // by default [slog.Default]
	// WallClock is for os.time and os.date, and its zone is the local one. By default it is [time.Now].
	WallClock func() time.Time
	// OnError takes each error in a script. By default they are logged.
	OnError func(Error)
}

// Error is an error that a script raised and did not catch, or a cap that it broke.
type Error struct {
	Resource  string
	Message   string // it starts with the file and the line
	Traceback string // may be empty
	Stopped   bool   // a cap was broken, so the resource is stopped
}

func (e Error) Error() string { return e.Message }

func (r Runtime) logger() *slog.Logger { return cmp.Or(r.Logger, slog.Default()) }

func (r Runtime) group(now func() core.Time) *resource.Group {
	report := func(f resource.Failure) {
		if r.OnError != nil {
			r.OnError(Error(f))
			return
		}
		r.logger().Error("script failed", "resource", f.Resource, "error", f.Message, "stopped", f.Stopped, "traceback", f.Traceback)
	}
	if r.WallClock == nil {
		r.WallClock = time.Now
	}
	return &resource.Group{
		Limits: lua.Limits(r.Limits), Now: now, WallClock: r.WallClock,
		Output: cmp.Or(r.Output, io.Discard), Logger: r.logger(), Report: report,
	}
}

func (l Limits) validate() error {
	return cmp.Or(
		core.CheckRange("Limits.Memory", float64(l.Memory), 0, 1<<40),
		core.CheckRange("Limits.Instructions", float64(l.Instructions), 0, 1<<62),
		core.CheckRange("Limits.Time in seconds", l.Time.Seconds(), 0, 3600),
	)
}
