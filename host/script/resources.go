package script

import (
	"errors"
	"fmt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// Resource describes one that is running.
type Resource struct {
	Name, Version string
	Memory        int // bytes in its Lua state
}

// Resources lists the running resources in the order of their start.
func (e *Engine) Resources() (running []Resource) {
	for _, in := range e.group.Running() {
		running = append(running, Resource{in.Name, in.Version, in.Memory()})
	}
	return running
}

// Start runs the resource in a folder, after those of its dependencies that are not running. If a manifest
// is wrong or a script does not compile, nothing runs, and the error has the file and the line. An error
// that a running script raises goes to [Runtime.OnError] instead. If the world's queue of events
// has no room for all of its stored vehicles, it starts in a later [Engine.Tick], once they are back.
func (e *Engine) Start(dir string) error { return e.start(manifest.Dir(dir), nil) }

// StartBuiltIn runs the built-in resource "vehicles", which has the vehicle.* commands.
func (e *Engine) StartBuiltIn() error { return e.start(builtIn, nil) }

// StartAll runs the built-in resource, and then each subfolder of [Config.Dir] and of its [category] folders, in
// order of name and each after its dependencies. One that is named "vehicles" takes the built-in one's place.
// A resource that cannot start holds up only those that need it; the errors are joined.
func (e *Engine) StartAll() error {
	folders, err := resourceFolders(e.config.Dir)
	if err != nil && len(folders) == 0 {
		return err
	}
	failures := []error{err}
	for _, from := range e.catalog.list(folders) {
		err := e.startOnce(from)
		if errors.Is(err, ErrUnavailable) {
			return err
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// startOnce passes over a folder that runs already, as another's dependency does.
func (e *Engine) startOnce(from manifest.Folder) error {
	for _, in := range e.instances() {
		if in.Folder == from {
			return nil
		}
	}
	return e.start(from, nil)
}

// Stop stops the resources that depend on one, and then closes its owner, which removes its
// vehicles. Those with a key return when it starts again.
func (e *Engine) Stop(name string) error {
	if in := e.find(name); in != nil {
		return e.stopWithDependents(in)
	}
	return stop(e.group, name)
}

func stop(group *resource.Group, name string) error {
	in := group.Find(name)
	if in == nil {
		return ErrUnknownResource.Because("%q is not running", name)
	}
	return group.Stop(in)
}

// Restart reads a resource again and runs it, whether it is running or stopped. Its keyed vehicles
// stay as they are, and those that depend on it run on. The new version first starts on a copy of
// the world: if it fails there, the old one keeps running and nothing has changed.
func (e *Engine) Restart(name string) error {
	old := e.find(name)
	if old != nil {
		name = old.Name
	}
	from, err := e.catalog.find(name)
	if err != nil {
		return err
	}
	return e.start(from, old)
}

// start runs a resource, in place of an old instance if there is one.
func (e *Engine) start(from manifest.Folder, old *resource.Instance) error {
	defer e.group.Reap()
	prepared, err := e.prepareStart(from, old)
	if err != nil && old != nil {
		return fmt.Errorf("%w; the old version of %s keeps running", err, old.Name)
	} else if err != nil {
		return err
	}
	for i, next := range prepared {
		e.catalog.known[next.instance.Name] = next.instance.Folder
		e.logOddities(next.instance.Resource)
		if old != nil && i == len(prepared)-1 {
			return e.replace(old, next)
		}
		if err := e.begin(next); err != nil {
			discardAll(prepared[i+1:])
			return err
		}
	}
	return nil
}

// prepareStart compiles the dependencies that do not run yet and then the resource, and tries it if it replaces another.
func (e *Engine) prepareStart(from manifest.Folder, old *resource.Instance) ([]starting, error) {
	r, err := e.catalog.load(from)
	if err != nil {
		return nil, err
	}
	if running := e.find(r.Name); running != nil && running != old {
		return nil, ErrAlreadyRunning.Because("a resource is already named %q", r.Name)
	}
	order, err := e.withDependencies(r)
	if err != nil {
		return nil, err
	}
	prepared, err := e.prepareAll(order)
	if err != nil || old == nil {
		return prepared, err
	}
	if err := e.try(order, old); err != nil {
		discardAll(prepared)
		return nil, err
	}
	return prepared, nil
}

// launch runs a resource that has been read, whatever it depends on.
func (e *Engine) launch(r *manifest.Resource) error {
	next, err := e.prepare(r)
	if err != nil {
		return err
	}
	return e.begin(next)
}

// prepareAll compiles all of some resources, or none.
func (e *Engine) prepareAll(resources []*manifest.Resource) (prepared []starting, err error) {
	for _, r := range resources {
		next, err := e.prepare(r)
		if err != nil {
			discardAll(prepared)
			return nil, err
		}
		prepared = append(prepared, next)
	}
	return prepared, nil
}

func discardAll(prepared []starting) {
	for _, s := range prepared {
		s.instance.Discard()
	}
}

func (e *Engine) prepare(r *manifest.Resource) (starting, error) {
	api := &bind.Server{World: e.world, Grants: e.grants, Values: e.values, Reserved: e.config.Storage.Reserved, Subject: e.subject}
	api.BeforeUse = e.beforeUse
	api.Allows = func(player core.PlayerID, permission string) bool {
		return e.access.Allows(e.subject(player), permission)
	}
	api.Explain = func(err error) {
		e.config.logger().Warn("physics definition refused", "resource", r.Name, "error", err)
	}
	in, err := e.group.Prepare(r, r.Server, r.Client, func(in *resource.Instance) resource.Bindings {
		api.Changed = func() { e.countChange(in) }
		bindings := api.Bind(in)
		bindings.Globals.Fields = append(bindings.Globals.Fields, e.globals.Fields...)
		return bindings
	})
	return starting{in, api}, err
}

func (e *Engine) logOddities(r *manifest.Resource) {
	if len(r.Ignored) > 0 {
		e.config.logger().Info("manifest directives ignored", "resource", r.Name, "directives", r.Ignored)
	}
	if len(r.Unmatched) > 0 {
		e.config.logger().Warn("manifest globs match no file", "resource", r.Name, "globs", r.Unmatched)
	}
}
