package script

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/host/internal/resource"
)

//go:embed builtin
var builtinFiles embed.FS

var builtIn = func() manifest.Folder {
	files, _ := fs.Sub(builtinFiles, "builtin/"+resource.BuiltIn) // the path is valid
	return manifest.Folder{Files: files, Name: resource.BuiltIn}
}()

// catalog finds resources by name.
type catalog struct {
	dir   string                     // that is searched, if any
	known map[string]manifest.Folder // of those that have been started or listed
}

func newCatalog(dir string) *catalog { return &catalog{dir, map[string]manifest.Folder{}} }

// load reads a resource afresh.
func (c *catalog) load(from manifest.Folder) (*manifest.Resource, error) {
	m, err := manifest.Read(from)
	if err != nil {
		return nil, err
	}
	return m.Load(c.find)
}

// find returns the folder of a resource that is known, or is in the catalog's folder by now.
func (c *catalog) find(name string) (manifest.Folder, error) {
	if from, known := c.known[name]; known && isResource(from) { // or else it has moved
		return from, nil
	}
	folders, _ := resourceFolders(c.dir)
	for _, from := range folders {
		if from.Name == name || nameOf(from) == name {
			return from, nil
		}
	}
	switch name {
	case resource.BuiltIn:
		return builtIn, nil
	case resource.BuiltInAlias:
		return c.find(resource.BuiltIn)
	}
	return manifest.Folder{}, ErrUnknownResource.Because("no resource is named %q", name)
}

// nameOf returns "" for a folder whose manifest cannot be read.
func nameOf(from manifest.Folder) string {
	m, err := manifest.Read(from)
	if err != nil {
		return ""
	}
	return m.Name
}

// list makes some folders known. It returns them after the built-in resource, unless one of them has its name.
func (c *catalog) list(folders []manifest.Folder) []manifest.Folder {
	first := []manifest.Folder{builtIn}
	for _, from := range folders {
		name := cmp.Or(nameOf(from), from.Name)
		if _, taken := c.known[name]; !taken {
			c.known[name] = from
		}
		if name == resource.BuiltIn || name == resource.BuiltInAlias {
			first = nil
		}
	}
	return append(first, folders...)
}

func isResource(from manifest.Folder) bool {
	_, err := fs.Stat(from.Files, manifest.FileName)
	return !errors.Is(err, fs.ErrNotExist)
}

func hasManifest(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifest.FileName))
	return err == nil
}

// resourceFolders returns the subfolders of a folder and of its [category] folders, in order of name.
func resourceFolders(parent string) (folders []manifest.Folder, err error) {
	if parent == "" {
		return nil, nil
	}
	if hasManifest(parent) {
		return nil, fmt.Errorf("%s is itself a resource; name the folder that holds it", parent)
	}
	entries, err := os.ReadDir(parent)
	for _, entry := range entries {
		dir := filepath.Join(parent, entry.Name())
		if info, statErr := os.Stat(dir); statErr != nil || !info.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		inside, insideErr := foldersAt(dir)
		folders, err = append(folders, inside...), cmp.Or(err, insideErr)
	}
	slices.SortStableFunc(folders, func(a, b manifest.Folder) int { return strings.Compare(a.Name, b.Name) })
	return folders, err
}

// foldersAt returns a resource's folder, or those in a [category].
func foldersAt(dir string) ([]manifest.Folder, error) {
	from := manifest.Dir(dir)
	if strings.HasPrefix(from.Name, "[") && strings.HasSuffix(from.Name, "]") && !hasManifest(dir) {
		return resourceFolders(dir)
	}
	return []manifest.Folder{from}, nil
}
