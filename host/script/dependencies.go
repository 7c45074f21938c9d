package script

import (
	"fmt"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// startOrder works out what must start for one resource to run.
type startOrder struct {
	engine  *Engine
	chain   []string // from that resource to the one being visited
	visited map[string]bool
	order   []*manifest.Resource
}

// withDependencies returns a resource after those of its dependencies that do not run yet, and theirs.
func (e *Engine) withDependencies(r *manifest.Resource) ([]*manifest.Resource, error) {
	s := startOrder{engine: e, visited: map[string]bool{}}
	err := s.visit(r)
	return append(s.order, r), err
}

func (s *startOrder) visit(r *manifest.Resource) error {
	s.chain = append(s.chain, r.Name)
	for _, name := range r.Dependencies {
		if err := s.add(name); err != nil {
			return err
		}
	}
	s.chain = s.chain[:len(s.chain)-1]
	s.visited[r.Name] = true
	return nil
}

func (s *startOrder) add(name string) error {
	if s.visited[name] {
		return nil
	}
	dependency, runs, err := s.resolve(name)
	if err != nil {
		return fmt.Errorf("%s needs %s: %w", strings.Join(s.chain, " needs "), name, err)
	}
	if slices.Contains(s.chain, dependency.Name) {
		return ErrDependencyCycle.Because("%s needs %s", strings.Join(s.chain, " needs "), name)
	}
	if s.visited[dependency.Name] { // under its other name
		return nil
	}
	err = s.visit(dependency)
	if !runs {
		s.order = append(s.order, dependency)
	}
	return err
}

func (s *startOrder) resolve(name string) (r *manifest.Resource, runs bool, err error) {
	if in := s.engine.find(name); in != nil {
		return in.Resource, true, nil
	}
	from, err := s.engine.catalog.find(name)
	if err != nil {
		return nil, false, err
	}
	if r, err = s.engine.catalog.load(from); err != nil {
		return nil, false, err
	}
	if !resource.AnswersTo(r, name) {
		return nil, false, ErrUnknownResource.Because("the resource in the folder %s is named %q", from.Name, r.Name)
	}
	return r, false, nil
}

// stopWithDependents stops those that need a resource, the newest first, and then that one.
func (e *Engine) stopWithDependents(in *resource.Instance) error {
	for _, other := range slices.Backward(e.instances()) {
		if !resource.DependsOn(other.Resource, in.Resource) || e.find(other.Name) != other {
			continue
		}
		e.config.logger().Info("stopping a resource with its dependency", "resource", other.Name, "dependency", in.Name)
		if err := e.stopWithDependents(other); err != nil {
			return err
		}
	}
	return e.stopInstance(in)
}
