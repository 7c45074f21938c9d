package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// Marshal returns s as a JSON object, in saved order. It refuses invalid settings.
func Marshal[S any](schema Schema[S], s S) ([]byte, error) {
	if err := Validate(schema, s); err != nil {
		return nil, err
	}
	var members [][]byte
	for _, field := range schema(&s).Fields {
		value, err := json.Marshal(field.json)
		if err != nil {
			return nil, err
		}
		if string(value) != "null" {
			members = append(members, fmt.Appendf(nil, "%q:%s", field.name, value))
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// Unmarshal reads a JSON object. A missing field takes its default, and an unknown one is refused.
func Unmarshal[S any](schema Schema[S], s *S, data []byte) error {
	loaded := Default(schema)
	table := schema(&loaded)
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return core.ErrInvalid.Because("%s must be a JSON object", cmp.Or(table.Name, "settings"))
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		i := slices.IndexFunc(table.Fields, func(f Field) bool { return strings.EqualFold(f.name, name) })
		if i < 0 {
			return core.ErrInvalid.Because("%s is not a setting", table.path(name))
		}
		if err := decode(table.path(name), members[name], table.Fields[i].json); err != nil {
			return err
		}
	}
	return store(schema, s, loaded)
}

func decode(path string, data []byte, target any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(target); {
	case err == nil:
		return nil
	case core.CodeOf(err) != "" && strings.Contains(err.Error(), path):
		return err
	case core.CodeOf(err) != "":
		return fmt.Errorf("%w, in %s", err, path)
	default:
		return core.ErrInvalid.Because("%s: %v", path, err)
	}
}

type optionalJSON struct{ option *core.Option[float64] }

func (o *optionalJSON) MarshalJSON() ([]byte, error) {
	if value, given := o.option.Get(); given {
		return json.Marshal(value)
	}
	return []byte("null"), nil
}

func (o *optionalJSON) UnmarshalJSON(data []byte) error {
	var value *float64
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	if value != nil {
		*o.option = core.Some(*value)
	}
	return nil
}

type choiceJSON[T ~uint8] struct {
	index *T
	names []string
}

func (c *choiceJSON[T]) MarshalJSON() ([]byte, error) { return json.Marshal(c.names[*c.index]) }

func (c *choiceJSON[T]) UnmarshalJSON(data []byte) error {
	name := c.names[*c.index] // null keeps the default
	if err := json.Unmarshal(data, &name); err != nil {
		return err
	}
	i := slices.IndexFunc(c.names, func(known string) bool { return strings.EqualFold(known, name) })
	if i < 0 {
		return fmt.Errorf("%q is not one of %q", name, c.names)
	}
	*c.index = T(i)
	return nil
}
