package lua

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/motorpool/motorpool/core"
)

// JSON is well-formed text, which Lua gets as the value that it describes. It is
// converted as it is copied, as a tree of Go values would take 80 times its size.
type JSON struct {
	text string
	size int // an upper bound of its bytes in the codec's format
}

// FromJSON checks text whose value may take some bytes in a Lua state. Null is nil.
func FromJSON(text string, room int) (JSON, error) {
	const sharedString = 40 // Lua keeps one copy of each string of up to this many bytes
	const headerBytes = 9
	text = strings.TrimPrefix(text, "\ufeff")
	if !utf8.ValidString(text) || !json.Valid([]byte(text)) {
		return JSON{}, core.ErrMalformed
	}
	size, taken, depth := len(text), 0, 0
	for token, rest := cutToken(text); token != ""; token, rest = cutToken(rest) {
		switch {
		case isClosing(token):
			depth--
			continue
		case token == "[" || token == "{":
			depth++
			taken += tableBytes
		case len(token) > sharedString:
			taken += len(token)
		}
		size += headerBytes
		taken += slotBytes
		if depth > MaxDepth || taken > room {
			return JSON{}, core.ErrTooLarge.Because("the JSON takes over %d bytes, or nests deeper than %d", room, MaxDepth)
		}
	}
	return JSON{text, size}, nil
}

// Value returns what Lua gets.
func (j JSON) Value() Value {
	var e encoder
	e.json(j)
	d := decoder{rest: e.bytes, room: math.MaxInt}
	return d.value(0)
}

func isClosing(token string) bool { return token == "]" || token == "}" }

// cutToken returns the next bracket, string, number or word of well-formed JSON, or "" at its end.
func cutToken(text string) (token, rest string) {
	for text != "" && isSeparator(text[0]) {
		text = text[1:]
	}
	if text == "" {
		return "", ""
	}
	end := 1
	switch text[0] {
	case '[', ']', '{', '}':
	case '"':
		for ; text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end++
	default:
		for end < len(text) && !isSeparator(text[end]) && !isClosing(text[end:end+1]) {
			end++
		}
	}
	return text[:end], text[end:]
}

func isSeparator(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

func (e *encoder) json(value JSON) {
	e.bytes = slices.Grow(e.bytes, value.size)
	e.jsonValue(cutToken(value.text))
}

// jsonValue writes the value that starts with a token, and returns the text after it.
func (e *encoder) jsonValue(token, rest string) string {
	switch token[0] {
	case '[', '{':
		return e.jsonTable(token == "{", rest)
	case '"':
		e.text(unquote(token))
	case 't', 'f':
		e.value(token == "true", 0)
	case 'n':
		e.value(nil, 0)
	default:
		e.jsonNumber(token)
	}
	return rest
}

func (e *encoder) jsonTable(isObject bool, text string) string {
	e.number(tagTable, 0)
	counts := len(e.bytes) - 8
	var values uint32
	token, rest := cutToken(text)
	for ; !isClosing(token); values++ {
		token, rest = cutToken(e.jsonValue(token, rest))
	}
	if isObject {
		binary.LittleEndian.PutUint32(e.bytes[counts+4:], values/2)
	} else {
		binary.LittleEndian.PutUint32(e.bytes[counts:], values)
	}
	return rest
}

func (e *encoder) jsonNumber(token string) {
	if !strings.ContainsAny(token, ".eE") {
		if integer, err := strconv.ParseInt(token, 10, 64); err == nil {
			e.number(tagInteger, uint64(integer))
			return
		}
	}
	number, _ := strconv.ParseFloat(token, 64) // too large is infinite, as in Lua
	e.number(tagFloat, math.Float64bits(number))
}

func unquote(token string) string {
	if !strings.Contains(token, `\`) {
		return token[1 : len(token)-1]
	}
	var text string
	_ = json.Unmarshal([]byte(token), &text) // it is well formed
	return text
}
