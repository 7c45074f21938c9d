package kv_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/kv"
)

func key(resource, subject, name string) kv.Key {
	return kv.Key{Resource: resource, Subject: subject, Name: name}
}

func ExampleTable_WithPrefix() {
	values := kv.New()
	for _, k := range []kv.Key{key("shop", "ann", "car:2"), key("shop", "ann", "cash"), key("shop", "bob", "car:3"), key("shop", "ann", "car:1")} {
		_ = values.Set(k, "true")
	}
	for record := range values.WithPrefix(key("shop", "ann", "car:")) {
		fmt.Println(record.Name, record.Value)
	}
	// Output:
	// car:1 true
	// car:2 true
}

func TestARefusedValueLeavesTheOldOne(t *testing.T) {
	values, first := kv.New(), key("shop", "", "0")
	hosttest.Check(t, values.Set(first, "1"))
	values.OnChange = func(r kv.Record) { t.Errorf("%v changed", r.Key) }
	for i, c := range []struct {
		key   kv.Key
		value string
		want  core.Code
	}{
		{first, "", core.ErrInvalid}, {first, "{", core.ErrInvalid}, {first, "\"\xff\"", core.ErrInvalid},
		{first, strings.Repeat("1", 1<<20+1), core.ErrTooLarge}, {key("shop", "", strings.Repeat("k", 257)), "1", core.ErrTooLarge},
		{key("shop", "", ""), "1", core.ErrInvalid}, {key("", "", "k"), "1", core.ErrInvalid},
		{first, "1", ""},
	} {
		if got := core.CodeOf(values.Set(c.key, c.value)); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestAFullResourceLeavesRoomForOthersAndGetsItBack(t *testing.T) {
	values, large := kv.New(), strings.Repeat("1", 1<<20)
	for i := range 255 {
		hosttest.Check(t, values.Set(key("shop", fmt.Sprint(i), "k"), large))
	}
	if err := values.Set(key("shop", "", "k"), large); core.CodeOf(err) != core.ErrLimit {
		t.Fatalf("got %v", err)
	}
	hosttest.Check(t, values.Set(key("race", "", "k"), large))
	values.Delete(key("shop", "0", "k"))
	hosttest.Check(t, values.Set(key("shop", "", "k"), large))
}

func TestAMoveIsWholeOrRefusedAndLeavesAClone(t *testing.T) {
	values := kv.New()
	for _, k := range []kv.Key{key("old", "", "a"), key("old", "ann", "b"), key("taken", "ann", "b")} {
		hosttest.Check(t, values.Set(k, "1"))
	}
	before := values.Clone()
	if _, err := values.Move("old", "taken"); core.CodeOf(err) != core.ErrDuplicateKey {
		t.Fatalf("got %v", err)
	}
	hosttest.Must(values.Move("old", "new"))
	if diff := cmp.Diff(
		[]any{[]kv.Record{{key("new", "", "a"), "1"}, {key("new", "ann", "b"), "1"}}, []string{"new", "taken"}, 2},
		[]any{slices.Collect(values.Of("new")), slices.Sorted(values.Resources()), len(slices.Collect(before.Of("old")))},
	); diff != "" {
		t.Error(diff)
	}
}
