package settings_test

import (
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/internal/settings"
	"github.com/motorpool/motorpool/vehicles"
)

type result struct {
	settings.Tables
	Data    string // from the file's folder
	Rate    float64
	Origins []string
}

func load(t *testing.T, text string, args ...string) (r result, err error) {
	dir := t.TempDir()
	path := filepath.Join(dir, "motorpool.toml")
	hosttest.Check(t, os.WriteFile(path, []byte(text), 0o600))
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.StringVar(&r.Data, "data", "", "a `file`")
	flags.Float64Var(&r.Rate, "rate", 30, "")
	flags.Func("origin", "", func(origin string) error {
		r.Origins = append(r.Origins, origin)
		return nil
	})
	hosttest.Check(t, flags.Parse(args))
	err = settings.Load(path, flags, &r.Tables)
	r.Data = strings.Replace(r.Data, dir+string(filepath.Separator), "folder/", 1)
	return r, err
}

const sample = `data = "world.db"
rate = 60
origin = ["https://a.example", "https://b.example"]
[[pools]]
min = [1, 2, 3]
max = [4, 5, 6.5]
[world.vehicles]
max-vehicles = 500
seat-grace = "1m30s"
record-speed-limits = { "Vehicle.Jet_1" = 400 }
record-tow-points.van.hitch = [0, 0, -3]
witnesses.off = true
[world.physics]
gravity = 0
[world.run-over]
leased-budget = 0
`

func TestAFileMeansTheSameHoweverItIsSaved(t *testing.T) {
	want := result{Data: "folder/world.db", Rate: 60, Origins: []string{"https://a.example", "https://b.example"}}
	want.Pools = []geom.Box{{Min: geom.V(1, 2, 3), Max: geom.V(4, 5, 6.5)}}
	want.World.Physics.Gravity = core.Some(0.0)
	want.World.Vehicles = vehicles.Rules{
		MaxVehicles: 500, SeatGrace: 90 * time.Second, RecordSpeedLimits: map[string]float64{"Vehicle.Jet_1": 400},
		RecordTowPoints: map[string]vehicles.TowPoints{"van": {Hitch: geom.V(0, 0, -3)}}, Witnesses: vehicles.Witnesses{Off: true},
	}
	for name, text := range map[string]string{
		"plainly":        sample,
		"on Windows":     "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"in other cases": strings.NewReplacer("rate", "RATE", "max-vehicles", "MaxVehicles", "seat-grace", "seat_grace", "[world.", "[World.").Replace(sample),
		"indented":       strings.ReplaceAll(sample, "\n", " # é\n\t"),
		"inline":         strings.Replace(sample, "[[pools]]\nmin = [1, 2, 3]\nmax = [4, 5, 6.5]", "pools = [{min = [1, 2, 3], max = [4, 5, 6.5]}]", 1),
	} {
		got, err := load(t, text)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	want.Data, want.Rate, want.Origins = "other.db", 30, []string{"https://c.example"}
	got, err := load(t, sample, "-data", "other.db", "-rate", "30", "-origin", "https://c.example")
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("under flags: %v\n%s", err, diff)
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"raet = 1\nzata = 2":                     `no key "zata"`,
		"[world]\nup = 0":                        `no key "world.up"`,
		"[world.streaming]\ndata = 'a'":          `no key "world.streaming.data"`,
		"rate = 1\nRate = 2":                     "rate is given twice",
		"\nrate = 1,5":                           "line 2",
		"rate = 'fast'":                          `rate cannot be "fast"; write it like 30`,
		"rate = [20, 60]":                        "rate cannot be",
		"data = 5":                               "data cannot be 5",
		`data = "saves\new.db"`:                  "single quotes",
		"world.streaming.lag = 200":              `lag cannot be 200; write it like "200ms"`,
		"world.streaming.lag = '0s'":             "lag cannot be 0",
		"world.vehicles.reach = 0":               "reach cannot be 0",
		"world.vehicles.max-towed = 1.5":         "max-towed cannot be 1.5",
		"world.stats.off = 'no'":                 `off cannot be "no"`,
		"world = 1":                              "write it as the table",
		"[pools]\nmin = [0, 0, 0]":               "pools cannot be",
		"[[pools]]\nmin = [0, 0]":                "pools[1].min cannot be",
		"\xff\xfer\x00a\x00t\x00e\x00=\x001\x00": "UTF-16",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: want %s, got %v", text, cause, err)
		}
	}
}

// fieldPaths lists a struct's innermost exported fields, but for those that only a Go host can give.
func fieldPaths(prefix string, of reflect.Type) (paths []string) {
	if of.Kind() == reflect.Func || of.Kind() == reflect.Interface {
		return nil
	}
	if of.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(of) {
			if field.IsExported() && of != reflect.TypeFor[geom.Vec]() {
				paths = append(paths, fieldPaths(prefix+"."+field.Name, field.Type)...)
			}
		}
	}
	if len(paths) == 0 {
		return []string{prefix[1:]}
	}
	return paths
}

func TestTheTemplateHasEveryField(t *testing.T) {
	renamed := map[string]string{
		"World.Limits.WalkSpeed": "walk-speed", "World.Streaming.People": "people", "World.Vehicles.RefereeAll": "referee",
		"World.Physics.StandIn": "stand-in", "Connections.MaxPacket": "world.limits.max-packet",
		"Connections.MaxConnections": "max-connections", "Connections.MaxPerAddress": "max-per-address",
	}
	template := hosttest.Must(toml.Decode(settings.Uncommented(), new(map[string]any)))
	for _, path := range fieldPaths("", reflect.TypeFor[settings.Tables]()) {
		found := slices.ContainsFunc(template.Keys(), func(key toml.Key) bool {
			return key.String() == renamed[path] || strings.EqualFold(strings.ReplaceAll(key.String(), "-", ""), path)
		})
		if !found && path != "World.Up" { // scripts need Z
			t.Errorf("motorpool.toml lacks %s", path)
		}
	}
}
