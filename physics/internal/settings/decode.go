package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// expectedError is the refusal of a value that does not know its own name. It says what the value must be.
type expectedError string

func (e expectedError) Error() string { return string(e) }

func (e expectedError) at(path string) error {
	return core.ErrInvalid.Because("%s must be %s", path, string(e))
}

func isNull(data []byte) bool { return string(data) == "null" }

// decode reads one value into a pointer. It walks lists and structs itself, as
// encoding/json names no index, speaks of Go's types, and takes null for 0.
func decode(path string, data []byte, target any) error {
	if isNull(data) {
		return core.ErrInvalid.Because("%s must not be null", path)
	}
	if own, ok := target.(json.Unmarshaler); ok {
		return named(path, own.UnmarshalJSON(data))
	}
	want := expectedError("a finite number")
	switch value := reflect.ValueOf(target).Elem(); value.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		return decode(path, data, value.Interface())
	case reflect.Struct:
		return decodeObject(structTable(path, value), data)
	case reflect.Slice, reflect.Array:
		return decodeList(path, data, value)
	case reflect.Bool:
		want = "true or false"
	case reflect.Int:
		want = "a whole number"
	default:
	}
	if json.Unmarshal(data, target) != nil {
		return want.at(path)
	}
	return nil
}

func decodeList(path string, data []byte, list reflect.Value) error {
	var items []json.RawMessage
	switch {
	case json.Unmarshal(data, &items) != nil:
		return expectedError("a list").at(path)
	case list.Kind() == reflect.Slice:
		list.Set(reflect.MakeSlice(list.Type(), len(items), len(items)))
	case list.Len() != len(items):
		return expectedError(fmt.Sprintf("a list of %d", list.Len())).at(path)
	}
	for i, item := range items {
		if err := decode(fmt.Sprintf("%s[%d]", path, i), item, list.Index(i).Addr().Interface()); err != nil {
			return err
		}
	}
	return nil
}

// structTable lists the fields of a plain struct, such as a point, whose names are single words.
func structTable(path string, value reflect.Value) Table {
	table := Table{Name: path, Fields: make([]Field, value.NumField())}
	for i := range table.Fields {
		table.Fields[i] = Field{name: strings.ToLower(value.Type().Field(i).Name), json: value.Field(i).Addr().Interface()}
	}
	return table
}

// named makes sure that a refusal says where its value is.
func named(path string, err error) error {
	var want expectedError
	switch {
	case errors.As(err, &want):
		return want.at(path)
	case err == nil || strings.Contains(err.Error(), path):
		return err
	}
	return fmt.Errorf("%w, in %s", err, path)
}
