package save

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// Version is the version of the format that is written, and the newest that is read.
const Version = 1

// edited stands in for the checksum of a save that was changed on purpose.
const edited = "edited"

// kind says what a save holds.
type kind string

const (
	snapshotKind kind = "snapshot"
	vehicleKind  kind = "vehicle"
	playerKind   kind = "player"
)

// header is the part of a save that every version keeps.
type header struct {
	Kind    kind `json:"motorpool"`
	Version int  `json:"version"`
}

type envelope struct {
	header
	Checksum string          `json:"checksum"`
	Payload  json.RawMessage `json:"payload"`
}

// seal returns a save of a payload, whose line breaks it keeps.
func seal(k kind, payload []byte) ([]byte, error) {
	bare, err := compact(payload)
	if err != nil {
		return nil, err
	}
	const layout = `{"motorpool":%q,"version":%d,"checksum":%q,` + "\n" + `"payload":%s}` + "\n"
	return fmt.Appendf(nil, layout, k, Version, checksum(bare), payload), nil
}

// unseal decodes the payload of a save that is whole, of this kind, and of a known version.
func unseal(want kind, data []byte, payload any, depth int) error {
	data, err := compact(data)
	if err != nil {
		return err
	}
	if err := checkHeader(want, data); err != nil {
		return err
	}
	var e envelope
	if err := decodeStrictly(data, &e, topLevel); err != nil {
		return err
	}
	switch {
	case e.Payload == nil:
		return core.ErrMalformed.Because("the save has no payload")
	case !strings.EqualFold(e.Checksum, edited) && !strings.EqualFold(e.Checksum, checksum(e.Payload)):
		return core.ErrMalformed.Because(
			"the checksum does not match, so the save was damaged or changed; if that was on purpose, set \"checksum\" to %q", edited)
	}
	return decodeStrictly(e.Payload, payload, depth)
}

// checkHeader comes before the other checks, as a newer version may fail any of them.
func checkHeader(want kind, data []byte) error {
	var h header
	err := json.Unmarshal(data, &h)
	switch {
	case h.Kind == "":
		return core.ErrMalformed.Because("this is not a save: it is not an object whose \"motorpool\" says what it holds")
	case err != nil:
		return explain(err)
	case h.Version > Version:
		return core.ErrVersionMismatch.Because("the save has version %d, and the newest that this library reads is %d", h.Version, Version)
	case h.Version < 1:
		return core.ErrMalformed.Because("the save's version is missing or below 1")
	case !strings.EqualFold(string(h.Kind), string(want)):
		return core.ErrInvalid.Because("the save holds a %.40q, and a %q was asked for", h.Kind, want)
	}
	return nil
}
