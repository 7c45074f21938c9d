package settings

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

func fieldOf(parent reflect.Value, key string) reflect.Value {
	return parent.FieldByNameFunc(func(name string) bool { return fold(name) == fold(key) })
}

// setField gives a field the value of a key. Shown is that key's value in the template.
func setField(key string, field reflect.Value, value, shown any) error {
	if plain, isValid, isPlain := convert(field.Interface(), value); isPlain {
		if !isValid {
			return wrongValue(key, value, shown)
		}
		if byDefault, _, _ := convert(field.Interface(), shown); isZeroNumber(plain) && !isZeroNumber(byDefault) {
			return fmt.Errorf("%s cannot be 0; give a small value, or leave it out for the default", key)
		}
		field.Set(reflect.ValueOf(plain).Convert(field.Type()))
		return nil
	}
	if field.Kind() == reflect.Slice {
		return setList(key, field, value, shown)
	}
	entries, isTable := value.(table)
	if !isTable {
		return wrongValue(key, value, shown)
	}
	template, _ := shown.(table)
	if field.Kind() == reflect.Map {
		return setMap(key, field, entries, template)
	}
	return eachKey(key+".", entries, template, func(name string, value, shown any) error {
		return setField(key+"."+name, fieldOf(field, name), value, shown)
	})
}

func setList(key string, field reflect.Value, value, shown any) error {
	items := reflect.ValueOf(value) // of tables or of anything, by how it is written
	if items.Kind() != reflect.Slice {
		return wrongValue(key, value, shown)
	}
	example := reflect.ValueOf(shown).Index(0).Interface()
	field.Set(reflect.MakeSlice(field.Type(), items.Len(), items.Len()))
	var faults []error
	for i := range items.Len() {
		faults = append(faults, setField(fmt.Sprintf("%s[%d]", key, i+1), field.Index(i), items.Index(i).Interface(), example))
	}
	return errors.Join(faults...)
}

func setMap(key string, field reflect.Value, entries, template table) error {
	example := slices.Collect(maps.Values(template))[0]
	field.Set(reflect.MakeMap(field.Type()))
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		item := reflect.New(field.Type().Elem()).Elem()
		faults = append(faults, setField(fmt.Sprintf("%s.%q", key, name), item, entries[name], example))
		field.SetMapIndex(reflect.ValueOf(name), item)
	}
	return errors.Join(faults...)
}

// convert returns a TOML value as the type of a field, unless that has keys or items of its own.
func convert(field, value any) (converted any, isValid, isPlain bool) {
	switch field.(type) {
	case bool:
		converted, isValid = value.(bool)
	case int, int64:
		converted, isValid = value.(int64)
	case float64:
		converted, isValid = number(value)
	case core.Option[float64]:
		n, isNumber := number(value)
		converted, isValid = core.Some(n), isNumber
	case time.Duration:
		length, err := time.ParseDuration(fmt.Sprint(value))
		converted, isValid = length, err == nil
	case geom.Vec:
		converted, isValid = vector(value)
	default:
		return nil, false, false
	}
	return converted, isValid, true
}

// isZeroNumber reports the values that a config would take to mean its default.
func isZeroNumber(value any) bool {
	return value == int64(0) || value == 0.0 || value == time.Duration(0)
}

func number(value any) (float64, bool) {
	if whole, isWhole := value.(int64); isWhole {
		return float64(whole), true
	}
	n, isNumber := value.(float64)
	return n, isNumber
}

func vector(value any) (geom.Vec, bool) {
	items, _ := value.([]any)
	if len(items) != 3 {
		return geom.Vec{}, false
	}
	x, hasX := number(items[0])
	y, hasY := number(items[1])
	z, hasZ := number(items[2])
	return geom.V(x, y, z), hasX && hasY && hasZ
}
