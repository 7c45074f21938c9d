package main

import (
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
)

const libraryPath = "github.com/motorpool/motorpool/"

// servedOtherwise has the methods of the replica whose answers the flat layer gives without calling them.
var servedOtherwise = map[string]string{
	"Health": "Player.Stats", "Stamina": "Player.Stats", "IsDead": "Life.IsDead", "Issued": "FindVehicle", "Drive": "Drive",
}

func TestTheFlatLayerKeepsUpWithTheLibrary(t *testing.T) {
	source, err := loadSource(flatPath)
	if err != nil {
		t.Fatal(err)
	}
	replica, flat := source.load(libraryPath+"replica"), flatText(t)

	for method := range replica.Scope().Lookup("Replica").Type().(*types.Named).Methods() {
		name := method.Name()
		if method.Exported() && servedOtherwise[name] == "" && !strings.Contains(flat, "replica."+name+"(") && !strings.Contains(flat, " r."+name+"(") {
			t.Errorf("no call uses Replica.%s", name)
		}
	}
	for _, object := range source.exported(replica) {
		isEvent := types.NewMethodSet(object.Type()).Lookup(nil, "EventName") != nil
		if isEvent && !strings.Contains(flat, "case replica."+object.Name()+":") {
			t.Errorf("the event replica.%s has no record", object.Name())
		}
	}
	library := source.load(libraryPath + "core")
	for _, c := range source.constantsOf(library.Scope().Lookup("Code").Type().(*types.Named)) {
		if code := core.Code(strings.Trim(c.Val().ExactString(), `"`)); !slices.Contains(status.Codes, code) {
			t.Errorf("core.%s has no number: add it at the end of status.Codes", c.Name())
		}
	}
}

func flatText(t *testing.T) string {
	paths, err := filepath.Glob("../flat/*.go")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasSuffix(path, "_test.go") {
			text.Write(content)
		}
	}
	return text.String()
}
