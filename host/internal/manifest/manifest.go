// Package manifest reads a resource's folder: its manifest and the scripts that it names.
package manifest

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/motorpool/motorpool/host/internal/lua"
)

// FileName is the manifest's name in a resource's folder.
const FileName = "open77.lua"

//go:embed manifest.lua
var program string

var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.-]{0,63}$`)

// Manifest is what a resource says of itself.
type Manifest struct {
	Folder        Folder
	Name, Version string
	Permissions   []string
	Dependencies  []string // the resources that must start first
	Ignored       []string // the directives that mean nothing here

	patterns []pattern
	ignored  map[string]bool
}

// side is where a script runs.
type side int

const (
	shared side = iota
	server
	client
	sides
)

// pattern is a script's path or a glob.
type pattern struct {
	side  side
	text  string
	place string // the file, the line and the directive
}

// Read runs the manifest in a folder, and reads no other file.
func Read(folder Folder) (*Manifest, error) {
	m := &Manifest{Folder: folder, ignored: map[string]bool{}}
	file, err := folder.script(FileName, maxManifestBytes)
	if err != nil {
		return nil, err
	}
	directives, err := run(file)
	if err != nil {
		return nil, err
	}
	for _, value := range directives {
		directive, _ := value.(*lua.Table)
		word, _ := directive.Get("word").(string)
		place := fmt.Sprintf("%v: %s", cmp.Or(directive.Get("place"), lua.Value(file.Name)), word)
		if err := m.apply(word, place, directive.List); err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
	if m.Name == "" {
		if err := m.setName(folder.Name); err != nil {
			return nil, fmt.Errorf(`%s:1: add resource "name", as the folder's name will not do: %w`, file.Name, err)
		}
	}
	return m, nil
}

// run returns the directives of a manifest.
func run(manifest Script) ([]lua.Value, error) {
	state, err := lua.Open(lua.Limits{Memory: 8 << 20, Instructions: 1_000_000}, program, nil)
	if err != nil {
		return nil, err
	}
	defer state.Close()
	results, err := state.Call("read", manifest.Name, manifest.Source)
	if err != nil {
		return nil, err
	}
	return results[0].(*lua.Table).List, nil
}

func (m *Manifest) apply(word, place string, args []lua.Value) error {
	addScript := func(on side) error {
		return eachString(args, func(text string) error {
			m.patterns = append(m.patterns, pattern{on, text, place})
			return nil
		})
	}
	switch strings.ToLower(word) {
	case "resource", "resources":
		return eachString(args, m.setName)
	case "version", "versions":
		return eachString(args, func(version string) error { m.Version = version; return nil })
	case "permission", "permissions":
		return eachString(args, func(name string) error { m.Permissions = append(m.Permissions, strings.ToLower(name)); return nil })
	case "dependency", "dependencies":
		return eachString(args, m.addDependency)
	case "server_script", "server_scripts":
		return addScript(server)
	case "client_script", "client_scripts":
		return addScript(client)
	case "shared_script", "shared_scripts":
		return addScript(shared)
	}
	m.ignore(word)
	return nil
}

func (m *Manifest) ignore(directive string) {
	if !m.ignored[directive] {
		m.ignored[directive] = true
		m.Ignored = append(m.Ignored, directive)
	}
}

func eachString(values []lua.Value, take func(string) error) (err error) {
	for _, value := range values {
		if text, isString := value.(string); isString {
			err = take(text)
		} else if list, isTable := value.(*lua.Table); isTable && len(list.Fields) == 0 {
			err = eachString(list.List, take)
		} else {
			err = errors.New("takes a string in quotes, or a list of them")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%.100q is not 1 to 64 letters, digits, dots, hyphens or underscores", name)
	}
	return nil
}

func (m *Manifest) setName(name string) error {
	if m.Name != "" {
		return fmt.Errorf("the resource is already named %q", m.Name)
	}
	m.Name = name
	return checkName(name)
}

func (m *Manifest) addDependency(name string) error {
	if strings.HasPrefix(name, "/") { // what FiveM's own server must have, such as "/onesync"
		m.ignore("dependency " + name)
		return nil
	}
	m.Dependencies = append(m.Dependencies, name)
	return checkName(name)
}
