package store_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/kv"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/vehicles"
)

func TestValuesOutlastARestartAndAreChecked(t *testing.T) {
	want := []kv.Record{
		{Key: kv.Key{Resource: "shop", Name: "annbalance"}, Value: `"Zoë"`},
		{Key: kv.Key{Resource: "shop", Name: "large"}, Value: strings.Repeat("7", 1<<20)},
		{Key: kv.Key{Resource: "shop", Subject: "ann", Name: "balance"}, Value: "12345"},
		{Key: kv.Key{Resource: "shop", Subject: "ann\x00b", Name: "alance"}, Value: "[]"},
	}
	path, gone := fileWith(t, fixture()), kv.Key{Resource: "shop", Name: "gone"}
	r := open(t, path)
	for _, record := range append(want, kv.Record{Key: gone, Value: "1"}) {
		hosttest.Check(t, r.Values().Set(record.Key, record.Value))
	}
	hosttest.Check(t, r.Close())
	r = open(t, path)
	r.Values().Delete(gone)
	hosttest.Check(t, r.Close())
	r = open(t, path)
	if diff := cmp.Diff(want, slices.Collect(r.Values().Of("shop"))); diff != "" {
		t.Error(diff)
	}
	hosttest.Check(t, r.Close())

	altered := bytes.ReplaceAll(hosttest.Must(os.ReadFile(path)), []byte("12345"), []byte("92345"))
	if _, err := tryOpen(t, fileWith(t, altered), store.Config{}); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("an altered value gave %v", err)
	}
}

// A new subject's id is written at once, and so is the one write that can come in the middle of a tick.
func TestAValueIsNeverWrittenAheadOfTheVehiclesOfItsTick(t *testing.T) {
	path, balance := fileWith(t, nil), kv.Key{Resource: "shop", Subject: "ann", Name: "balance"}
	r := open(t, path)
	writeAndCopy := func(subject string) run {
		hosttest.Eventually(t, "the write", func() bool { return hosttest.Must(r.PlayerID(subject)) != 0 })
		return open(t, fileWith(t, hosttest.Must(os.ReadFile(path))))
	}
	expect := func(copied run, want bool) {
		t.Helper()
		if _, paid := copied.Values().Get(balance); paid != want || copied.Reserved("car") != want {
			t.Errorf("paid is %v and the car %v, want both %v", paid, copied.Reserved("car"), want)
		}
		hosttest.Check(t, copied.Close())
	}
	hosttest.Check(t, r.Values().Set(balance, "0"))
	expect(writeAndCopy("bob"), false)
	hosttest.Must(r.world.Owner("shop").Create(vehicles.Definition{Record: "van", StableKey: "car"}))
	r.clock.Advance(time.Second)
	r.Tick()
	expect(writeAndCopy("eve"), true)
	hosttest.Check(t, r.Close())
}
