// Package settings reads the TOML file of `motorpool serve`.
package settings

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/textfile"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/host/transport"
)

// Template is a file with every key commented out.
//
//go:embed motorpool.toml
var Template string

// Flag is the flag that names the file, and so is no key in it.
const Flag = "config"

const maxFile = 1 << 20

// Tables is what the file has beside the flags. A key is its field's name, in any case and with any - or _.
type Tables struct {
	World       motorpool.Config
	Connections transport.Limits
	Scripts     script.Limits
	Pools       []geom.Box
	StandIn     geom.Box
}

// Load sets the flags that the command line has not given, and the fields of the tables that the file has.
func Load(path string, flags *flag.FlagSet, tables *Tables) error {
	text, err := textfile.Load(path, maxFile)
	if err != nil {
		return err
	}
	if err := apply(text, filepath.Dir(path), flags, tables); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Uncommented returns the [Template] with every key in force.
func Uncommented() string { return regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(Template, "$1") }

func apply(text, folder string, flags *flag.FlagSet, tables *Tables) error {
	var file, template table
	_, fileErr := toml.Decode(text, &file)
	_, templateErr := toml.Decode(Uncommented(), &template)
	if err := errors.Join(fileErr, templateErr); err != nil {
		return err
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	return eachKey("", file, template, func(key string, value, shown any) error {
		switch f := flags.Lookup(key); {
		case f == nil:
			return setField(key, fieldOf(reflect.ValueOf(tables).Elem(), key), value, shown)
		case given[key]:
			return nil
		default:
			return setFlag(f, value, shown, folder)
		}
	})
}

// table is a TOML table, as its library decodes one.
type table = map[string]any

func fold(name string) string {
	return strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(name))
}

// eachKey visits a table's keys as the template spells them, with the value that it shows, and refuses those that it lacks.
func eachKey(prefix string, file, template table, visit func(key string, value, shown any) error) error {
	known := slices.Sorted(maps.Keys(template))
	seen := map[string]bool{}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(file)) {
		index := slices.IndexFunc(known, func(key string) bool { return fold(key) == fold(name) })
		switch {
		case index < 0:
			faults = append(faults, fmt.Errorf("there is no key %q; `motorpool config` lists them, each under its [table]", prefix+name))
		case seen[fold(name)]:
			faults = append(faults, fmt.Errorf("%s is given twice", prefix+known[index]))
		default:
			faults = append(faults, visit(known[index], file[name], template[known[index]]))
		}
		seen[fold(name)] = true
	}
	return errors.Join(faults...)
}

func setFlag(f *flag.Flag, value, shown any, folder string) error {
	items, isList := value.([]any)
	if _, repeats := shown.([]any); !isList || !repeats {
		items = []any{value}
	}
	kind, _ := flag.UnquoteUsage(f)
	for _, item := range items {
		text := fmt.Sprint(item)
		_, isText := item.(string)
		if _, wantsText := shown.(string); wantsText && !isText {
			return wrongValue(f.Name, item, shown)
		}
		if strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("%s: %q has a control character; put a name with backslashes in single quotes", f.Name, text)
		}
		if isPath := kind == "file" || kind == "folder"; isPath && text != "" && !filepath.IsAbs(text) {
			text = filepath.Join(folder, text)
		}
		if f.Value.Set(text) != nil {
			return wrongValue(f.Name, item, shown)
		}
	}
	return nil
}

func wrongValue(key string, value, shown any) error {
	example, _ := toml.Marshal(table{"key": shown}) // it came from TOML
	if line, isPlain := strings.CutPrefix(strings.TrimSpace(string(example)), "key = "); isPlain {
		return fmt.Errorf("%s cannot be %#v; write it like %s", key, value, line)
	}
	return fmt.Errorf("%s cannot be %#v; write it as the table that `motorpool config` shows", key, value)
}
