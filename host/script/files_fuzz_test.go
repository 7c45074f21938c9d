//go:build cgo && unix

package script_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/motorpool/motorpool/host/access"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/manifest"
	"github.com/motorpool/motorpool/internal/fuzztest"
)

// FuzzResourceFiles reads a manifest, an access list, or a script's JSON.
func FuzzResourceFiles(f *testing.F) {
	readers := []func(*testing.T, []byte){tryManifest, tryAccessList, tryJSON}
	for reader, seeds := range [][]string{{
		everyPermission + `server_script "main.lua"`, "\ufeffresource 'a'\r\nversion '1'\r\ndata_file 'a' 'b'\r\n",
		`shared_scripts {"**/*.lua", {"lib\\?.LUA", "./lib/../main.lua"}} client_script "../x" client_script "none*"`,
		`for i = 1, 3 do client_script(("*/"):rep(i) .. "a.lua") end version = 1`,
		`dependencies {"a", "/onesync"} server_script "@a/**.lua"`, `server_script(("**/"):rep(7e5))`, `for i = 1, 2e4 do server_script "main.lua" end`, `for i = 1, 2e4 do server_script "**/*.lua" end`,
	}, {
		`{"alice": ["*"], "bob": ["command.vehicle.*"], "*": ["command.race.start"]}`, "\ufeff{\"\\u00e9\": [], \"a\": [1e999, {}]}\r\n",
	}, {
		`{"a": [1, -2.0, 1e300, null, true], "b": {"": "\u0000\ud83d"}, "9223372036854775808": []}`, `[[[1e999]]]`,
		` [ "a\\", "\"]", -0, 1E2, 9223372036854775808 ,{"k":false,"k":{}}]`,
	}} {
		for _, seed := range seeds {
			f.Add(uint8(reader), []byte(seed))
		}
	}
	f.Fuzz(func(t *testing.T, reader uint8, data []byte) { readers[int(reader)%len(readers)](t, data) })
}

func tryManifest(t *testing.T, data []byte) {
	const luaMemory = 8 << 20 // a manifest is a program, which may build this much
	folder := fstest.MapFS{
		manifest.FileName: {Data: data}, "main.lua": {Data: []byte(strings.Repeat("-", 10_000))}, "lib/a.lua": {}, ".git/b.lua": {},
	}
	var found *manifest.Resource
	var err error
	fuzztest.InProportion(t, len(data)+luaMemory/64, func() {
		var m *manifest.Manifest
		if m, err = manifest.Read(manifest.Folder{Files: folder, Name: "mode"}); err == nil {
			found, err = m.Load(func(string) (manifest.Folder, error) { return m.Folder, nil })
		}
	})
	if err != nil {
		return
	}
	for _, script := range slices.Concat(found.Server, found.Client) {
		if file := folder[strings.TrimPrefix(script.Name, "mode/")]; file == nil || !strings.HasSuffix(string(file.Data), script.Source) {
			t.Fatalf("%+v is no file of the folder", script)
		}
	}
}

func tryAccessList(t *testing.T, data []byte) {
	var list access.List
	var err error
	fuzztest.InProportion(t, len(data), func() { list, err = access.Parse("acl.json", data) })
	if err != nil {
		if list != nil || !strings.HasPrefix(err.Error(), "acl.json:") {
			t.Fatalf("%q came with %v", err, list)
		}
		return
	}
	var plain access.List
	must(t, json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &plain))
	if !maps.EqualFunc(plain, list, slices.Equal) {
		t.Fatalf("got %q, and encoding/json reads %q", list, plain)
	}
	for subject, grants := range list {
		for _, grant := range grants {
			if permission := strings.Replace(grant, "*", "any", 1); !list.Allows(subject, permission) {
				t.Fatalf("%q does not allow %q", grant, permission)
			}
		}
	}
}

// tryJSON compares both directions with encoding/json.
func tryJSON(t *testing.T, data []byte) {
	var value lua.JSON
	var err error
	fuzztest.InProportion(t, len(data), func() { value, err = lua.FromJSON(string(data), 64<<20) })
	if fuzztest.Refused(t, err) {
		return
	}
	copied := fuzztest.Must(lua.Unmarshal(fuzztest.Must(lua.Marshal(nil, []lua.Value{value}))))[0]
	var want, again any
	if json.Unmarshal([]byte(strings.TrimPrefix(string(data), "\ufeff")), &want) != nil {
		return // it refuses the numbers that are infinite in Lua
	}
	same(t, plain(want), plain(copied))
	if text, err := lua.ToJSON(copied); err == nil { // a key may be there twice
		must(t, json.Unmarshal([]byte(text), &again))
		same(t, plain(want), plain(again))
	}
}

// plain gives Lua's values and encoding/json's one form, in which a list is a map and every number a float.
func plain(value any) any {
	entries := map[any]any{}
	switch v := value.(type) {
	case int64:
		return float64(v)
	case []any:
		for i, item := range v {
			entries[i] = plain(item)
		}
	case map[string]any:
		for key, item := range v {
			entries[key] = plain(item)
		}
	case *lua.Table:
		for i, item := range v.List {
			entries[i] = plain(item)
		}
		for _, field := range v.Fields {
			entries[field.Key] = plain(field.Value)
		}
	default:
		return value
	}
	return entries
}
