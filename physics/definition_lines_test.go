package physics_test

import (
	"strings"
	"testing"

	"github.com/motorpool/motorpool/physics"
)

func TestAWrongDefinitionGetsItsLine(t *testing.T) {
	const body = `"body": {"blocks": [{"at": [0, 0, 0]}]},`
	for text, want := range map[string]string{
		"{\n" + body + "\n\"hover\": {\"grip\": 0,4}}":                                  "(line 3)",
		"\uFEFF{\r\n" + body + "\r\n\"hover\": {\r\n\"topSpeed\": 9,\r\n\"Grip\": -4}}": "(line 5)",
		"{\n" + body + "\n\"hover\": {},\n\"wings\": 2}":                                "(line 4)",
		"{\"body\": {\n\"blocks\": [{\"at\": [0, 0, 0]}],\n\"friction\": \"high\"}}":    "(line 3)",
	} {
		if _, err := physics.ParseDefinition([]byte(text)); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q gave %v, want it to end in %s", text, err, want)
		}
	}
}
