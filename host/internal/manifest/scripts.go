package manifest

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/motorpool/motorpool/host/internal/textfile"
)

// The most globs in a manifest, and the most bytes and "**" in one. Each is tried on every file.
const maxGlobs, maxGlobBytes, maxDoubleStars = 256, 256, 4

// The most bytes in a manifest, and in its scripts together.
const maxManifestBytes, maxScriptBytes = 4 << 20, 64 << 20

// Resource is a manifest and the scripts that it names.
type Resource struct {
	*Manifest
	Server, Client []Script // in the order to run them, shared ones first
	Unmatched      []string // the globs that match no file
}

// Script is one file of Lua.
type Script struct {
	Name   string // for messages: the folder's name and the path in it
	Source string
}

// Finder returns the folder of a resource, for a path such as "@other/file.lua".
type Finder func(resource string) (Folder, error)

// Load reads the scripts that a manifest names.
func (m *Manifest) Load(find Finder) (*Resource, error) {
	l := loader{find: find, own: newListing(m.Folder), others: map[string]*listing{}}
	r := &Resource{Manifest: m}
	var bySide [sides][]Script
	for _, p := range m.patterns {
		scripts, err := l.load(p.text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.place, err)
		}
		if len(scripts) == 0 {
			r.Unmatched = append(r.Unmatched, p.text)
		}
		bySide[p.side] = append(bySide[p.side], scripts...)
	}
	r.Server, r.Client = distinct(bySide[shared], bySide[server]), distinct(bySide[shared], bySide[client])
	return r, nil
}

// loader counts one resource's scripts against its limits.
type loader struct {
	find         Finder
	own          *listing
	others       map[string]*listing // by resource
	globs, bytes int
}

// listing is a folder that is walked once, and whose files are each read once.
type listing struct {
	Folder
	files   func() ([]string, error)
	scripts map[string]Script // by path
}

func newListing(folder Folder) *listing {
	return &listing{folder, sync.OnceValues(folder.list), map[string]Script{}}
}

func (l *loader) load(pattern string) (scripts []Script, err error) {
	from, files, err := l.expand(pattern)
	if err != nil {
		return nil, fmt.Errorf("%.256q: %w", pattern, err)
	}
	for _, file := range files {
		script, known := from.scripts[file]
		if !known {
			if script, err = from.script(file, maxScriptBytes-l.bytes); err != nil {
				return nil, err
			}
			from.scripts[file] = script
			l.bytes += len(script.Source)
		}
		scripts = append(scripts, script)
	}
	return scripts, nil
}

// expand lists the files that a path or a glob names, in order of name.
func (l *loader) expand(pattern string) (from *listing, files []string, err error) {
	if pattern, err = cleanPath(pattern); err != nil {
		return nil, nil, err
	}
	if from, pattern, err = l.folderOf(pattern); err != nil {
		return nil, nil, err
	}
	if !strings.ContainsAny(pattern, "*?") {
		return from, []string{pattern}, nil
	}
	l.globs++
	if l.globs > maxGlobs || len(pattern) > maxGlobBytes || strings.Count(pattern, "**") > maxDoubleStars {
		return nil, nil, fmt.Errorf("a manifest has at most %d globs of %d bytes, each with up to %d **", maxGlobs, maxGlobBytes, maxDoubleStars)
	}
	files, err = from.files()
	return from, matching(pattern, files), err
}

// folderOf returns the folder that a path starts in, and the rest of the path.
func (l *loader) folderOf(pattern string) (*listing, string, error) {
	pattern, isOthers := strings.CutPrefix(pattern, "@")
	if !isOthers {
		return l.own, pattern, nil
	}
	resource, rest, hasFile := strings.Cut(pattern, "/")
	if !hasFile {
		return nil, "", errors.New(`another resource's file is written "@resource/file.lua"`)
	}
	if l.others[resource] == nil {
		folder, err := l.find(resource)
		if err != nil {
			return nil, "", err
		}
		l.others[resource] = newListing(folder)
	}
	return l.others[resource], rest, nil
}

func (f Folder) script(file string, limit int) (Script, error) {
	name := path.Join(f.Name, file)
	data, err := f.ReadFile(file, limit)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Script{}, fmt.Errorf("%s: %w (letter case counts)", name, fs.ErrNotExist)
	case errors.Is(err, textfile.ErrTooLarge):
		return Script{}, fmt.Errorf("%s: %w: a manifest has at most %d MiB, and all its scripts %d MiB", name, err, maxManifestBytes>>20, maxScriptBytes>>20)
	case err != nil:
		return Script{}, fmt.Errorf("%s: %w", name, err)
	}
	source, err := textfile.Decode(name, data)
	return Script{name, source}, err
}

// distinct joins lists, and keeps the first of any script that overlapping patterns name twice.
func distinct(lists ...[]Script) (scripts []Script) {
	seen := map[string]bool{}
	for _, script := range slices.Concat(lists...) {
		if !seen[script.Name] {
			seen[script.Name] = true
			scripts = append(scripts, script)
		}
	}
	return scripts
}
