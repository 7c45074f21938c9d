package resource

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
)

// ToJSON encodes a value, with keys in order. A table with only the keys 1..n, or none, is an array.
func ToJSON(value lua.Value) (string, error) {
	plain, err := toPlain(value)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(plain)
	return strings.TrimSuffix(text.String(), "\n"), err
}

func toPlain(value lua.Value) (any, error) {
	switch v := value.(type) {
	case lua.Opaque:
		return nil, errors.New("a function or a coroutine has no JSON form")
	case string: // the encoder would change such bytes without a word
		if !utf8.ValidString(v) {
			return nil, errors.New("a string that is not UTF-8 has no JSON form")
		}
	case float64: // a whole float keeps its point, so that it comes back as a float
		number, err := json.Marshal(v)
		if !strings.ContainsAny(string(number), ".e") {
			number = append(number, ".0"...)
		}
		return json.Number(number), err
	case *lua.Table:
		return tableToPlain(v)
	}
	return value, nil
}

func tableToPlain(table *lua.Table) (_ any, err error) {
	list := make([]any, len(table.List))
	for i, item := range table.List {
		if list[i], err = toPlain(item); err != nil {
			return nil, err
		}
	}
	if len(table.Fields) == 0 {
		return list, nil
	}
	object := map[string]any{}
	for i, item := range list {
		object[strconv.Itoa(i+1)] = item
	}
	for _, field := range table.Fields {
		key, err := keyText(field.Key)
		if err != nil {
			return nil, err
		}
		if _, taken := object[key]; taken {
			return nil, fmt.Errorf("the key %s is both a number and a string, which are alike in JSON", key)
		}
		if object[key], err = toPlain(field.Value); err != nil {
			return nil, err
		}
	}
	return object, nil
}

func keyText(key lua.Value) (string, error) {
	switch key.(type) {
	case string, int64, float64:
		_, err := toPlain(key)
		return fmt.Sprint(key), err
	}
	return "", errors.New("a key in JSON is a string or a number")
}

// FromJSON decodes a value. Null is nil.
func FromJSON(text string) (lua.Value, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var plain any
	if !json.Valid([]byte(text)) || decoder.Decode(&plain) != nil {
		return nil, core.ErrMalformed
	}
	value := fromPlain(plain)
	if _, err := lua.Marshal(nil, []lua.Value{value}); err != nil {
		return nil, core.ErrTooLarge.Because("%v", err)
	}
	return value, nil
}

func fromPlain(plain any) lua.Value {
	switch v := plain.(type) {
	case json.Number:
		if integer, err := v.Int64(); err == nil {
			return integer
		}
		number, _ := v.Float64() // too large is infinite, as in Lua
		return number
	case []any:
		for i := range v {
			v[i] = fromPlain(v[i])
		}
		return &lua.Table{List: v}
	case map[string]any:
		table := new(lua.Table)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			table.Add(key, fromPlain(v[key]))
		}
		return table
	}
	return plain
}

func encodeJSON(args []lua.Value) ([]lua.Value, error) {
	text, err := ToJSON(lua.At(args, 0))
	return []lua.Value{text}, err
}

func decodeJSON(a arg.List) lua.Value { return arg.Must(FromJSON(a.At(0).Text())) }
