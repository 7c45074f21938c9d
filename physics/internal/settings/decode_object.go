package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// decodeObject reads the members of a JSON object into a table's fields.
func decodeObject(table Table, data []byte) error {
	if json.Unmarshal(data, new(struct{})) != nil {
		return core.ErrInvalid.Because("%s must be a JSON object", cmp.Or(table.Name, "the definition"))
	}
	given := make([]bool, len(table.Fields))
	for name, value := range members(data) {
		i := slices.IndexFunc(table.Fields, func(f Field) bool { return strings.EqualFold(f.name, name) })
		if i < 0 {
			escaped := fmt.Sprintf("%.64q", name)
			return core.ErrInvalid.Because("%s is not a setting", table.path(escaped[1:len(escaped)-1]))
		}
		field, path := table.Fields[i], table.path(table.Fields[i].name)
		if given[i] {
			return core.ErrDuplicateKey.Because("%s is there twice", path)
		}
		if given[i] = true; isNull(value) && field.reset != nil { // it has a default to keep
			continue
		}
		if err := field.checkLength(path, value); err != nil {
			return err
		}
		if err := decode(path, value, field.json); err != nil {
			return err
		}
	}
	return nil
}

// members lists those of a valid object, in the order of the text.
func members(object []byte) iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		decoder := json.NewDecoder(bytes.NewReader(object))
		for _, _ = decoder.Token(); decoder.More(); {
			var value json.RawMessage
			name, _ := decoder.Token()
			if decoder.Decode(&value) != nil || !yield(fmt.Sprint(name), value) {
				return
			}
		}
	}
}

// checkLength refuses a list that is too long before any item is decoded, which costs far more than counting.
func (f Field) checkLength(path string, value json.RawMessage) error {
	var items []skipped
	if f.most > 0 {
		_ = json.Unmarshal(value, &items) // decoding it will say what is wrong
	}
	return core.CheckRange("the length of "+path, float64(len(items)), 0, float64(f.most))
}

type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }
