package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// replace runs a new version, which has passed its trial, in place of an old one.
// It may still fail, as on what the old one stored when it stopped. The old one's scripts then run again.
func (e *Engine) replace(old *resource.Instance, next starting) error {
	if place := slices.Index(e.group.Running(), old); place >= 0 {
		next.instance.Place = core.Some(place)
	}
	if err := e.stopForReload(old, next.instance.Resource); err != nil {
		next.instance.Discard()
		return err
	}
	err := e.begin(next)
	failure := next.instance.FirstFailure()
	if failure == nil {
		return err
	}
	next.instance.Discard() // so that its onResourceStop cannot store half a state
	if err := e.stopForReload(next.instance, old.Resource); err != nil {
		return errors.Join(Error(*failure), err)
	}
	again, err := e.prepare(old.Resource)
	if err != nil {
		return errors.Join(Error(*failure), err)
	}
	again.instance.Place = next.instance.Place
	return errors.Join(fmt.Errorf("%w; the old version of %s is started again", Error(*failure), old.Name), e.begin(again))
}

// stopForReload leaves the keyed vehicles in the world, unless the next version has another name.
func (e *Engine) stopForReload(in *resource.Instance, next *manifest.Resource) error {
	in.Reloading = in.Name == next.Name
	defer func() { in.Reloading = false }()
	return e.stopInstance(in)
}
