package script

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
)

// source reads a resource afresh.
type source func() (*manifest.Resource, error)

func folder(dir string) source {
	return func() (*manifest.Resource, error) { return manifest.Load(dir) }
}

func builtIn() (*manifest.Resource, error) {
	files, err := fs.Sub(builtinFiles, "builtin/"+resource.BuiltIn)
	if err != nil {
		return nil, err
	}
	return manifest.Read(files, resource.BuiltIn)
}

func subfolders(parent string) (dirs []string, err error) {
	if _, err := os.Stat(filepath.Join(parent, manifest.FileName)); err == nil {
		return nil, fmt.Errorf("%s is itself a resource; name the folder that holds it", parent)
	}
	entries, err := os.ReadDir(parent)
	for _, entry := range entries {
		dir := filepath.Join(parent, entry.Name())
		if info, err := os.Stat(dir); err == nil && info.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			dirs = append(dirs, dir)
		}
	}
	return dirs, err
}

// withBuiltIn puts the built-in resource before some folders, unless one of them has its name.
func withBuiltIn(dirs []string) []source {
	sources, first := []source{builtIn}, 0
	for _, dir := range dirs {
		sources = append(sources, folder(dir))
		if r, err := manifest.Load(dir); err == nil && (r.Name == resource.BuiltIn || r.Name == resource.BuiltInAlias) {
			first = 1
		}
	}
	return sources[first:]
}

// sourceOf finds a resource that has run before, or is in Config.Dir.
func (e *Engine) sourceOf(name string) (source, error) {
	if from, known := e.sources[name]; known {
		return from, nil
	}
	dirs, _ := subfolders(e.config.Dir)
	for _, dir := range dirs {
		if r, err := manifest.Load(dir); filepath.Base(dir) == name || err == nil && r.Name == name {
			return folder(dir), nil
		}
	}
	switch name {
	case resource.BuiltIn:
		return builtIn, nil
	case resource.BuiltInAlias:
		return e.sourceOf(resource.BuiltIn)
	}
	return nil, ErrUnknownResource.Because("no resource is named %q", name)
}
