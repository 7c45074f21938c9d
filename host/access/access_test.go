package access_test

import (
	"strings"
	"testing"

	"github.com/motorpool/motorpool/host/access"
)

func TestGrants(t *testing.T) {
	const text = "{\n\"ann\": [\"*\"],\n\"bob\": [\"command.vehicle.*\", \"Command.Kick\"],\n\"*\": [\"command.race\"]\n}\n"
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		list, err := access.Parse("acl.json", []byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		for question, want := range map[string]bool{
			"ann command.anything": true, "Ann command.anything": false, "eve command.race": true, "eve command.race.stop": false,
			"bob command.vehicle.glass.break": true, "bob command.vehicle": false, "bob command.vehicles.list": false,
			"bob command.kick": true, "bob command.kickall": false, " command.kick": false,
		} {
			if subject, permission, _ := strings.Cut(question, " "); list.Allows(subject, permission) != want {
				t.Errorf("%q: want %v", question, want)
			}
		}
	}
}

func TestAWrongListGetsItsFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "acl.json:1: unexpected end",
		"\n[]":                              "acl.json:2: an access list is an object",
		"\ufeff{\r\n\"a\": [\"x\",]\r\n}":   "acl.json:2: invalid character ']'",
		"{}\n{}":                            "acl.json:2: invalid character '{'",
		"{\n\"a\": \"*\"}":                  `acl.json:2: "a": the permissions must be an array`,
		"{\"a\": [],\n\n\"a\": []}":         `acl.json:3: the subject "a" is listed twice`,
		"{\"a\": [\n\"command.vehicle*\"]}": `acl.json:2: "a": "command.vehicle*" is not`,
		"{\"a\": [\n\"*.create\"]}":         `acl.json:2: "a": "*.create" is not`,
		"{\"a\": [\n\"kick \"]}":            `acl.json:2: "a": "kick " is not`,
		"{\"a\": [\"x\",\n7]}":              `acl.json:2: "a": 7 is not`,
		"{\n\"Jos\xe9\": []}":               "is empty or not UTF-8",
		"\xff\xfe{\x00}\x00":                "acl.json:1: the file is UTF-16",
	} {
		if _, err := access.Parse("acl.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, and want %q", text, err, want)
		}
	}
}
