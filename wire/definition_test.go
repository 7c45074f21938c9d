package wire_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// A client of the first release reads one text, skips the rest, and refuses a setting that it does not know.
func TestAModelsFirstTextHasOnlyTheSettingsOfTheFirstRelease(t *testing.T) {
	const block = `{"body": {"blocks": [{"at": [0, 0, 0]}]}, `
	for whole, released := range map[string]string{
		withAdditions: block + `"car": {}}`,
		block + `"boat": {"thrust": 5, "maxCoastDrag": 2}}`: block + `"boat": {"thrust": 5}}`,
	} {
		packet := wire.Append(nil, &wire.Model{Number: 2, Physics: modelOf(whole)})
		var first physics.Definition
		text := regexp.MustCompile(`\{"bo.*\n`).Find(packet)
		must(t, json.Unmarshal(text, &first))
		got, err := physics.Compile(first)
		must(t, err)
		if !got.Equal(modelOf(released)) {
			t.Errorf("the packet is %q", packet)
		}
		if decoded, _ := decodeOne(t, wire.FromServer, packet).(*wire.Model); !decoded.Physics.Equal(modelOf(whole)) {
			t.Errorf("decoded as %+v", decoded.Physics.Definition())
		}
	}
}
