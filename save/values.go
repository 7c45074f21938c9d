package save

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

// numbers is a vector or a rotation. It is a slice, as encoding/json
// would pad or cut an array of the wrong length.
type numbers []float64

// UnmarshalJSON reads a list, or an object of x, y, z and, for a rotation, w.
func (n *numbers) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]float64)(n))
	}
	var object struct {
		X, Y, Z float64
		W       *float64
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&object)
	*n = numbers{object.X, object.Y, object.Z}
	if object.W != nil {
		*n = append(*n, *object.W)
	}
	return err
}

// numbersOf returns nil, and so leaves the field out, if no bit is set.
func numbersOf(values ...float64) numbers {
	if slices.ContainsFunc(values, func(v float64) bool { return math.Float64bits(v) != 0 }) {
		return values
	}
	return nil
}

func vectorOf(v geom.Vec) numbers { return numbersOf(v.X, v.Y, v.Z) }

func rotationOf(q geom.Quat) numbers { return numbersOf(q.X, q.Y, q.Z, q.W) }

// color is "#rrggbb", or empty for black.
type color string

func colorOf(c vehicles.Color) color {
	if c == (vehicles.Color{}) {
		return ""
	}
	return color(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
}

// duration is text such as "1h30m0s", or empty for 0. A count of nanoseconds would not be exact in JavaScript.
type duration string

func durationOf(d time.Duration) duration {
	if d == 0 {
		return ""
	}
	return duration(d.String())
}

type propV1 struct {
	Key        string `json:"key"`
	Value      string `json:"value,omitempty"`
	Base64     string `json:"base64,omitempty"` // instead, for a value that is not UTF-8
	ServerOnly bool   `json:"serverOnly,omitempty"`
}

func propsOf(bag props.Bag) (list []propV1) {
	for p := range bag.All() {
		written := propV1{Key: p.Key, Value: p.Value, ServerOnly: p.ServerOnly}
		if !utf8.ValidString(p.Value) {
			written.Value, written.Base64 = "", base64.StdEncoding.EncodeToString([]byte(p.Value))
		}
		list = append(list, written)
	}
	return list
}

// reader turns the format's values back, and keeps the first thing that is wrong.
type reader struct {
	err    error
	models []*physics.Model
}

func (r *reader) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reader) numbers(field string, n numbers, length int) []float64 {
	if len(n) == length {
		return n
	}
	if n != nil {
		r.fail(core.ErrInvalid.Because("%s has %d numbers, and must have %d", field, len(n), length))
	}
	return make([]float64, length)
}

func (r *reader) vector(field string, n numbers) geom.Vec {
	v := r.numbers(field, n, 3)
	return geom.V(v[0], v[1], v[2])
}

func (r *reader) rotation(field string, n numbers) geom.Quat {
	q := r.numbers(field, n, 4)
	return geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
}

func (r *reader) color(field string, c color) vehicles.Color {
	digits, marked := strings.CutPrefix(string(cmp.Or(c, "#000000")), "#")
	rgb, err := hex.DecodeString(digits)
	if !marked || err != nil || len(rgb) != 3 {
		r.fail(core.ErrInvalid.Because("%s is %.40q, and must be like \"#ff8000\"", field, c))
		return vehicles.Color{}
	}
	return vehicles.Color{R: rgb[0], G: rgb[1], B: rgb[2]}
}

func (r *reader) duration(field string, d duration) time.Duration {
	parsed, err := time.ParseDuration(string(cmp.Or(d, "0")))
	if err != nil {
		r.fail(core.ErrInvalid.Because("%s is %.40q, and must be like \"1h30m\" or \"2.5s\"", field, d))
	}
	return parsed
}

func (r *reader) props(list []propV1) props.Bag {
	read, seen := make([]props.Prop, len(list)), map[string]bool{}
	for i, p := range list {
		raw, err := base64.StdEncoding.DecodeString(p.Base64)
		switch {
		case seen[p.Key]:
			r.fail(core.ErrDuplicateKey.Because("the prop %.64q is there twice", p.Key))
		case err != nil:
			r.fail(core.ErrInvalid.Because("the prop %.64q: %v", p.Key, err))
		case p.Value != "" && p.Base64 != "":
			r.fail(core.ErrInvalid.Because("the prop %.64q has both value and base64", p.Key))
		}
		read[i], seen[p.Key] = props.Prop{Key: p.Key, Value: p.Value + string(raw), ServerOnly: p.ServerOnly}, true
	}
	return props.Of(read...)
}

// pointerTo and optionOf go between the library's optional values and the format's.
func pointerTo[T any](option core.Option[T]) *T {
	if value, given := option.Get(); given {
		return &value
	}
	return nil
}

func optionOf[T any](pointer *T) core.Option[T] {
	if pointer == nil {
		return core.Option[T]{}
	}
	return core.Some(*pointer)
}
