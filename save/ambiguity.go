package save

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// How many objects deep [checkUnambiguous] looks.
const (
	topLevel   = 1 // what is deeper is decoded later, when its vehicle can be named
	everyLevel = math.MaxInt
)

// checkUnambiguous refuses a repeated key and a null in compact, valid JSON.
// Of the first, encoding/json would keep the last value, and the second it would take for a default.
func checkUnambiguous(data []byte, depth int) error {
	var keys []string // of the open objects, outermost first
	var starts []int  // where the keys of each open object begin
	key := "a value"  // the last that was met
	for i := 0; i < len(data); i++ {
		switch inScope := len(starts) <= depth; data[i] {
		case '{':
			starts = append(starts, len(keys))
		case '}':
			start := starts[len(starts)-1]
			if err := checkDistinct(keys[start:]); err != nil {
				return err
			}
			keys, starts = keys[:start], starts[:len(starts)-1]
		case '"':
			quoted := leadingString(data[i:])
			if i += len(quoted) - 1; inScope && bytes.HasPrefix(data[i+1:], []byte(":")) {
				key = unquote(quoted)
				keys = append(keys, strings.ToLower(strings.ToUpper(key))) // as names match in any letter case
			}
		case 'n':
			if inScope {
				return core.ErrInvalid.Because("there is a null at %.64q: leave a field out for its default", key)
			}
		}
	}
	return nil
}

// leadingString returns the JSON string that data starts with, quotes included.
func leadingString(data []byte) []byte {
	end := 1
	for ; data[end] != '"'; end++ {
		if data[end] == '\\' {
			end++
		}
	}
	return data[:end+1]
}

func unquote(quoted []byte) string {
	if !slices.Contains(quoted, '\\') {
		return string(quoted[1 : len(quoted)-1])
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // it is valid
	return text
}

// checkDistinct reorders the keys.
func checkDistinct(keys []string) error {
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			return core.ErrDuplicateKey.Because("the key %.64q is there twice", keys[i])
		}
	}
	return nil
}
