package store_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	bolt "go.etcd.io/bbolt"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

const pageSize = 4096 // of the fixtures

// fixture stands for a file that a user has. It is never written again.
func fixture() []byte { return hosttest.Must(os.ReadFile("testdata/v1.db")) }

func TestAVersion1FileLoads(t *testing.T) {
	r := open(t, fileWith(t, fixture()))
	r.want("/bus at -3", "garage/KV 204 at 12.5")
	r.join(1, "alice")
	id, _ := r.world.Vehicles().Find("KV 204")
	car, _ := r.world.Vehicles().Get(id)
	if stats, _ := r.world.Stats().Export(1); id != 1<<32+4 || car.Damage.Health != 0.75 || car.Physics == nil || stats.Armour != 25 {
		t.Errorf("got %+v and %+v", car, stats)
	}
	hosttest.Check(t, r.Close())
}

// testdata/served-v1.db was written by `motorpool serve` at version 1, with two resources and two subjects.
func TestAFileOfTheFirstServerOpensWhole(t *testing.T) {
	path := fileWith(t, hosttest.Must(os.ReadFile("testdata/served-v1.db")))
	mass := func(v vehicles.Saved) float64 { return v.Physics.Definition().Body.Boxes[0].Mass }
	for range 2 { // as it was, and as the newest version
		r := open(t, path)
		hosttest.Check(t, r.Restore(r.world.Owner("race")))
		r.want("race/pace bike at 0", "garage/KV 204 at 12.5", "garage/KV 205 at 30", "garage/hauler at 60", "garage/rental at -8")
		r.join(1, "alice")
		r.join(2, "bob")
		taxi, hauler, bike := r.saved("KV 204"), r.saved("hauler"), r.saved("pace bike")
		alice, _ := r.world.Stats().Export(1)
		bob, _ := r.world.Stats().Export(2)
		for what, pair := range map[string][2]any{
			"place":   {"3 {12.5 -4 1}", fmt.Sprintf("%d {%g %g %g}", taxi.Bucket, taxi.Position.X, taxi.Position.Y, taxi.Position.Z)},
			"trim":    {"sedan taxi 2 1 {200 10 20}", fmt.Sprintf("%s %s %d %d %d", taxi.Record, taxi.Appearance, taxi.Flags, taxi.Doors, taxi.Primary)},
			"damage":  {"0.75 0.5 2 4 8", fmt.Sprintf("%g %g %d %d %d", taxi.Health.Or(1), taxi.Body[1], taxi.Glass, taxi.Lights, taxi.Tires)},
			"props":   {[]props.Prop{{Key: "mileage", Value: "1200"}, {Key: "owner", Value: `"Zoë"`}}, slices.Collect(taxi.Props.All())},
			"physics": {[]int{4, 2, 2}, []int{len(taxi.Physics.Definition().Seats), len(hauler.Physics.Definition().Seats), len(bike.Physics.Definition().Seats)}},
			"masses":  {[]float64{800, 4000, 130}, []float64{mass(taxi), mass(hauler), mass(bike)}},
			"mode":    {vehicles.ModeServer, hauler.Mode},
			"wreck":   {true, bike.Flags.Has(vehicles.Destroyed)},
			"life":    {59*time.Minute + 56355226233, r.saved("rental").TimeToLive},
			"alice":   {"180 250 25 false", fmt.Sprint(alice.Health.Value, alice.Health.Max, alice.Armour, alice.GodMode)},
			"bob":     {"120 120 0 true", fmt.Sprint(bob.Health.Value, bob.Health.Max, bob.Armour, bob.GodMode)},
		} {
			if diff := cmp.Diff(pair[0], pair[1]); diff != "" {
				t.Errorf("%s: %s", what, diff)
			}
		}
		hosttest.Check(t, r.Close())
	}
}

// testdata/served-v2.db was written by `motorpool serve` at version 2, with one van that has an hour to live, and two subjects.
func TestAVersion2FileOpensWhole(t *testing.T) {
	path := fileWith(t, hosttest.Must(os.ReadFile("testdata/served-v2.db")))
	for range 2 { // as it was, and as the newest version
		r := open(t, path)
		r.want("garage/van at 12.5")
		van := r.saved("van")
		plate, _ := van.Props.Get("plate")
		got := fmt.Sprintf("%s %v %d %d", plate, van.TimeToLive.Truncate(time.Minute), hosttest.Must(r.PlayerID("bot:1")), hosttest.Must(r.PlayerID("bot:2")))
		if want := `"Zoë" 59m0s 2663843451343 12602821227551`; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		hosttest.Check(t, r.Close())
	}
}

func edited(t *testing.T, edit func(*bolt.Tx) error) []byte {
	path := fileWith(t, fixture())
	db := hosttest.Must(bolt.Open(path, 0o600, nil))
	hosttest.Check(t, errors.Join(db.Update(edit), db.Close()))
	return hosttest.Must(os.ReadFile(path))
}

func TestADamagedFileIsNamedAndLeftAlone(t *testing.T) {
	whole := fixture()
	for cause, data := range map[string][]byte{
		"it is empty":                 {},
		"invalid database":            []byte(strings.Repeat("not a store\n", 1000)),
		"damaged_file":                whole[:4*4096],
		"a page is broken":            append(bytes.Clone(whole[:2*4096]), make([]byte, len(whole)-2*4096)...),
		`vehicles "KV 204"`:           bytes.ReplaceAll(whole, []byte("12.5"), []byte("13.5")),
		"has the wrong key":           bytes.ReplaceAll(whole, []byte("alice"), []byte("alicf")),
		"a record is missing":         edited(t, func(tx *bolt.Tx) error { return tx.Bucket([]byte("vehicles")).Delete([]byte("bus")) }),
		"it is not a motorpool store": edited(t, func(tx *bolt.Tx) error { return tx.DeleteBucket([]byte("meta")) }),
		"version 4": edited(t, func(tx *bolt.Tx) error {
			return tx.Bucket([]byte("meta")).Put([]byte("header"), []byte{0, 0, 0, 4, 24: 0})
		}),
	} {
		path, want := fileWith(t, data), store.ErrDamaged
		if cause == "version 4" {
			want = core.ErrVersionMismatch
		}
		if _, err := tryOpen(t, path, store.Config{}); !errors.Is(err, want) || !strings.Contains(err.Error(), cause) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("want %q, got %v", cause, err)
		}
		if !bytes.Equal(hosttest.Must(os.ReadFile(path)), data) {
			t.Errorf("%s: the file was changed", cause)
		}
	}
}

// The first two pages are bbolt's two roots. It takes the loss of one for a write that was cut off.
func TestABrokenPageHeaderIsRefusedOrHarmless(t *testing.T) {
	whole, refused := fixture(), 0
	for page := 2 * 4096; page < len(whole); page += 4096 {
		for at := page + 8; at < page+32 && whole[page] != 0; at += 3 {
			data := bytes.Clone(whole)
			data[at] ^= 0x41
			r, err := tryOpen(t, fileWith(t, data), store.Config{})
			if errors.Is(err, store.ErrDamaged) {
				refused++
				continue
			}
			hosttest.Check(t, err)
			r.want("/bus at -3", "garage/KV 204 at 12.5")
			hosttest.Check(t, r.Close())
		}
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}

func TestABranchThatLeadsAstrayIsNamed(t *testing.T) {
	whole, _ := branched(t)
	refused := 0
	for page := 2; page < len(whole)/pageSize; page++ {
		if isBranch := binary.NativeEndian.Uint16(whole[page*pageSize+8:]) == 1; !isBranch {
			continue
		}
		for child, cause := range map[int]string{page: fmt.Sprintf("page %d is reached twice", page), 0: "page 0 is reached twice", 1 << 40: "past the end"} {
			data := bytes.Clone(whole)
			binary.NativeEndian.PutUint64(data[page*pageSize+24:], uint64(child))
			r, err := tryOpen(t, fileWith(t, data), store.Config{})
			if err == nil { // the page is free
				hosttest.Check(t, r.Close())
				continue
			}
			refused++
			if !errors.Is(err, store.ErrDamaged) || !strings.Contains(err.Error(), cause) {
				t.Errorf("want %q, got %v", cause, err)
			}
		}
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}

func TestAfterACleanStopEitherRootLeadsToEverything(t *testing.T) {
	whole, want := branched(t)
	slices.Sort(want)
	for root := range 2 {
		data := bytes.Clone(whole)
		data[root*pageSize+40] ^= 1
		r := open(t, fileWith(t, data))
		if got := slices.Sorted(slices.Values(r.describe())); !slices.Equal(got, want) {
			t.Errorf("without root %d there are %d vehicles of %d", root, len(got), len(want))
		}
		hosttest.Check(t, r.Close())
	}
}

// The check of the pages must refuse nothing that bbolt writes, as trees grow and shrink.
func TestEveryFileThatIsWrittenOpens(t *testing.T) {
	path, random, count := fileWith(t, nil), rand.New(rand.NewPCG(1, 2)), 0
	for round := range 24 {
		r := open(t, path)
		all := r.world.Vehicles()
		if all.Count() != count {
			t.Fatalf("round %d has %d vehicles, want %d", round, all.Count(), count)
		}
		share := []float64{0, 0.05, 0.5, 0.98, 1}[random.IntN(5)]
		for v := range all.All() {
			if random.Float64() < share {
				hosttest.Check(t, all.Remove(v.ID))
			}
		}
		for range random.IntN(2) * random.IntN(600) {
			key := fmt.Sprint(random.Uint64(), strings.Repeat("k", random.IntN(100)))
			id := hosttest.Must(all.Create(vehicles.Definition{Record: "sedan", StableKey: key, TimeToLive: time.Duration(random.IntN(2)) * time.Hour}))
			for i := range random.IntN(20) / 18 * 6 { // some overflow a page
				hosttest.Check(t, all.SetProp(id, props.Prop{Key: fmt.Sprint(i), Value: strings.Repeat("v", 600)}))
			}
		}
		count = all.Count()
		hosttest.Check(t, r.Close())
	}
}
