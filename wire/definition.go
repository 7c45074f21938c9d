package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// A client of the first release refuses a definition with a setting that it does not know. So
// these, which it knows, travel first, and any others follow where it skips them.
const (
	firstSections = "body seats car boat helicopter plane rocket hover"
	firstBody     = "blockSize friction draft bobDamping blocks boxes ballast"
	firstCar      = `kind wheelRadius wheelWidth suspensionMin suspensionMax suspensionFrequency suspensionDamping maxSteerAngle
		engineTorque brakeTorque handBrakeTorque maxRpm antiRoll limitedSlipRatio differentialRatio manualGearbox shiftTime
		steerFalloffSpeed steerRate steerReturnRate throttleRate maxTilt maxLean caster centerSlipRatio gears reverseGears wheels`
	firstBoat = `propeller rudder keel thrust topSpeed reverseShare rudderForce rudderSpeed propWash outboardAngle keelDrag
		yawDamping throttleRate rudderRate rudderReturnRate maxRpm`
)

// additionsFollow ends the first text if there is a second. JSON takes it for white space.
const additionsFollow = "\n"

type jsonObject map[string]json.RawMessage

// definitionText codes a definition's JSON.
func definitionText(c *coder, text *[]byte) {
	var additions []byte
	if !c.reading && len(*text) > 0 {
		if first, rest := splitObject(*text, firstSections, map[string]string{"body": firstBody, "car": firstCar, "boat": firstBoat}); rest != nil {
			*text = slices.Concat(first, []byte(additionsFollow))
			additions = rest
		}
	}
	blob(c, text)
	if !bytes.HasSuffix(*text, []byte(additionsFollow)) {
		return
	}
	blob(c, &additions)
	if c.reading && c.err == nil {
		var err error
		*text, err = mergeObjects(*text, additions, true)
		if err != nil {
			c.fail(core.ErrInvalid.Because("a definition and its additions must be JSON objects of one shape"))
		}
	}
}

// splitObject splits a valid JSON object into its known members and the rest, which is nil if there
// are none. It splits the members named in sections in turn, by the names given there.
func splitObject(text []byte, known string, sections map[string]string) (first, rest []byte) {
	kept, moved := jsonObject{}, jsonObject{}
	names := strings.Fields(known)
	_ = json.Unmarshal(text, &kept)
	for name, value := range kept {
		if !slices.Contains(names, name) {
			moved[name] = value
			delete(kept, name)
		} else if inner, isSection := sections[name]; isSection {
			kept[name], value = splitObject(value, inner, nil)
			if value != nil {
				moved[name] = value
			}
		}
	}
	if len(moved) == 0 {
		return text, nil
	}
	first, _ = json.Marshal(kept)
	rest, _ = json.Marshal(moved)
	return first, rest
}

// mergeObjects undoes splitObject. With sections set, it merges the members that both have in turn.
func mergeObjects(first, rest []byte, sections bool) ([]byte, error) {
	var kept, moved jsonObject
	err := cmp.Or(json.Unmarshal(first, &kept), json.Unmarshal(rest, &moved))
	merged := jsonObject{}
	maps.Copy(merged, kept)
	for name, value := range moved {
		if own, shared := kept[name]; shared && sections && err == nil {
			value, err = mergeObjects(own, value, false)
		}
		merged[name] = value
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(merged)
}
