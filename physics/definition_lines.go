package physics

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// located adds the line of a definition's text that an error is about, as far as that can be told.
func located(err error, text []byte) error {
	var syntax *json.SyntaxError
	var offset int64
	if errors.As(err, &syntax) {
		offset, err = syntax.Offset, core.ErrInvalid.Because("the definition is not JSON: %v", err)
	} else {
		finder := fieldFinder{Decoder: json.NewDecoder(bytes.NewReader(text)), message: strings.ToLower(err.Error())}
		finder.visit("", 0)
		offset = finder.offset
	}
	if offset == 0 {
		return err
	}
	return fmt.Errorf("%w (line %d)", err, 1+bytes.Count(text[:offset-1], []byte("\n")))
}

// fieldFinder looks through valid JSON for the deepest field that a message names.
type fieldFinder struct {
	*json.Decoder
	message string // in lower case
	longest int
	offset  int64
}

// visit reads one value. It goes into those whose path the message names, and skips the rest.
func (f *fieldFinder) visit(path string, depth int) {
	const deepest = 6
	if depth > deepest || !strings.Contains(f.message, path) {
		_ = f.Decode(new(json.RawMessage)) // the text is valid
		return
	}
	token, _ := f.Token()
	if len(path) > f.longest {
		f.longest, f.offset = len(path), f.InputOffset()
	}
	if token != json.Delim('{') && token != json.Delim('[') {
		return
	}
	for i := 0; f.More(); i++ {
		if token == json.Delim('[') {
			f.visit(fmt.Sprintf("%s[%d]", path, i), depth+1)
		} else {
			key, _ := f.Token()
			f.visit(strings.TrimPrefix(path+"."+strings.ToLower(fmt.Sprint(key)), "."), depth+1)
		}
	}
	_, _ = f.Token()
}
