package save

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/motorpool/motorpool/core"
)

// compact returns a JSON text without its byte-order mark and whitespace, or what is wrong with it.
func compact(data []byte) ([]byte, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var out bytes.Buffer
	if json.Compact(&out, data) != nil || !utf8.Valid(data) {
		return nil, diagnose(data)
	}
	return out.Bytes(), nil
}

// diagnose says why some bytes are not one JSON value in UTF-8.
func diagnose(data []byte) error {
	var syntax *json.SyntaxError
	switch err := json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return core.ErrMalformed.Because("the save is truncated: it stops after %d bytes", len(data))
	case !utf8.Valid(data):
		return core.ErrMalformed.Because("the save is not UTF-8: store it in that encoding")
	case errors.As(err, &syntax):
		return core.ErrMalformed.Because("the save is not JSON: line %d: %v", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	return core.ErrMalformed.Because("the save goes on after its end")
}

// decodeStrictly reads compact, valid JSON. It refuses an unknown field, and
// down to a depth what encoding/json would pass over in silence.
func decodeStrictly(data []byte, into any, depth int) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := cmp.Or(checkUnambiguous(data, depth), decoder.Decode(into)); err != nil {
		return explain(err)
	}
	return nil
}

// explain turns an error of encoding/json into a refusal that names no Go type of ours.
func explain(err error) error {
	var mismatch *json.UnmarshalTypeError
	switch {
	case core.CodeOf(err) != "":
		return err
	case errors.As(err, &mismatch):
		return core.ErrInvalid.Because("%s cannot be this %.40s", cmp.Or(mismatch.Field, "an object"), mismatch.Value)
	}
	return core.ErrInvalid.Because("%.200s", strings.TrimPrefix(err.Error(), "json: "))
}
