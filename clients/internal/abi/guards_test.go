package abi_test

import (
	"errors"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/motorpool/motorpool/clients/internal/abi"
	"github.com/motorpool/motorpool/clients/internal/flat"
	"github.com/motorpool/motorpool/clients/internal/session"
	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
)

var seeds = flag.Uint64("seeds", 4, "how many games get wild arguments")

var clientType, terrainType = reflect.TypeFor[flat.ClientHandle](), reflect.TypeFor[flat.TerrainHandle]()

// arrayLength is the count of every array that these tests pass.
const arrayLength = 3

// arguments returns those of a call: the game's handles, arrays of arrayLength, and values that fill sets.
func (g *game) arguments(call any, fill func(reflect.Value)) (arguments []reflect.Value) {
	signature := reflect.TypeOf(call)
	for i := range signature.NumIn() {
		argument := reflect.New(signature.In(i)).Elem()
		switch {
		case argument.Type() == clientType:
			argument.SetUint(uint64(g.client))
		case argument.Type() == terrainType:
			argument.SetUint(uint64(g.terrain))
		case argument.Type() == reflect.TypeFor[uint32]():
			argument.SetUint(arrayLength)
		case argument.Kind() == reflect.Pointer:
			array := reflect.New(reflect.ArrayOf(arrayLength, argument.Type().Elem())).Elem()
			fill(array)
			argument = array.Index(0).Addr()
		default:
			fill(argument)
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

func leaveZero(reflect.Value) {}

func invoke(call any, arguments []reflect.Value) error {
	err, _ := reflect.ValueOf(call).Call(arguments)[0].Interface().(error)
	return err
}

func TestEveryPointerMayBeNull(t *testing.T) {
	g := newGame(t)
	for name, call := range calls {
		arguments := g.arguments(call, leaveZero)
		for i, argument := range arguments {
			if argument.Kind() != reflect.Pointer {
				continue
			}
			withNull := slices.Clone(arguments)
			withNull[i] = reflect.Zero(argument.Type())
			if err := invoke(call, withNull); !errors.Is(err, status.ErrNullPointer) {
				t.Errorf("%s with argument %d null: %v", name, i, err)
			}
		}
	}
}

func TestEveryHandleMayBeStale(t *testing.T) {
	live, freed := newGame(t), newGame(t)
	check(t, errors.Join(abi.FreeClient(freed.client), abi.FreeTerrain(freed.terrain)))
	for kind, g := range map[string]*game{
		"zero":          {},
		"freed":         freed,
		"never issued":  {client: math.MaxUint32, terrain: math.MaxUint32},
		"of other kind": {client: flat.ClientHandle(live.terrain), terrain: flat.TerrainHandle(live.client)},
	} {
		for name, call := range calls {
			if first := reflect.TypeOf(call).In(0); first != clientType && first != terrainType {
				continue
			}
			if err := invoke(call, g.arguments(call, leaveZero)); !errors.Is(err, status.ErrStaleHandle) {
				t.Errorf("%s with a handle that is %s: %v", name, kind, err)
			}
		}
	}
}

// shoot makes the client call its sweep.
func (g *game) shoot() error {
	ray := flat.ShotRay{Origin: flat.Vec{Y: 50}, Direction: flat.Vec{Y: -1}, Reach: 100}
	return abi.Shoot(g.client, &ray, nil, 0, new(flat.Shot))
}

func TestEveryCallOnABusyClientIsRefused(t *testing.T) {
	g, swept := newDrivingGame(t), false
	callAll := func() {
		for name, call := range calls {
			if reflect.TypeOf(call).In(0) != clientType {
				continue
			}
			if err := invoke(call, g.arguments(call, leaveZero)); !errors.Is(err, status.ErrBusy) {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	check(t, abi.SetSweep(g.client, func(*flat.Cast, *flat.Hit) {
		swept = true
		callAll()
		var other sync.WaitGroup
		other.Go(callAll)
		other.Wait()
	}))
	check(t, g.shoot())
	if !swept {
		t.Error("the sweep was not called")
	}
}

func TestAPanicBreaksOnlyItsClient(t *testing.T) {
	g, other := newDrivingGame(t), newGame(t)
	check(t, abi.SetSweep(g.client, func(*flat.Cast, *flat.Hit) { panic("a fault") }))
	if err := g.shoot(); !errors.Is(err, status.ErrInternal) || !strings.Contains(err.Error(), "a fault") {
		t.Errorf("the call that panicked: %v", err)
	}
	if err := g.tick(len(g.buffer)); !errors.Is(err, status.ErrInternal) {
		t.Errorf("the next call: %v", err)
	}
	check(t, abi.FreeClient(g.client))
	other.play(&recorded()[0])
}

func TestARefusedPacketChangesNothing(t *testing.T) {
	g := newGame(t)
	for _, frame := range recorded()[:2*session.WarmUp] {
		check(t, abi.SetTime(g.client, frame.Now))
		for _, packet := range frame.Packets {
			if err := g.receive(packet[:len(packet)-1]); !errors.Is(err, core.ErrMalformed) {
				t.Fatalf("a packet without its last byte: %v", err)
			}
		}
		g.play(&frame)
		g.checkPoses(&frame)
	}
}

// wild makes values that are mostly plausible, so that the few extreme ones get past the first checks.
type wild struct {
	*rand.Rand
	own flat.VehicleID
}

func (w wild) fill(value reflect.Value) {
	switch {
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			w.fill(value.Field(i))
		}
	case value.Kind() == reflect.Array:
		for i := range value.Len() {
			w.fill(value.Index(i))
		}
	case value.Type() == reflect.TypeOf(w.own) && w.IntN(2) == 0:
		value.SetUint(uint64(w.own))
	case value.Kind() == reflect.Bool:
		value.SetBool(w.IntN(2) == 0)
	case value.CanFloat():
		value.SetFloat(pick(w, []float64{0, 0.5, 1}, []float64{-1, 1e-320, 1e9, -math.MaxFloat64, math.Inf(1), math.NaN()}))
	case value.CanInt():
		value.SetInt(pick(w, []int64{0, 1, 2}, []int64{-1, math.MaxInt32, math.MinInt64, math.MaxInt64}))
	case value.CanUint():
		value.SetUint(pick(w, []uint64{0, 1, 2}, []uint64{3, 200, math.MaxUint64}))
	}
}

func pick[T any](w wild, plausible, extreme []T) T {
	if w.IntN(8) == 0 {
		return extreme[w.IntN(len(extreme))]
	}
	return plausible[w.IntN(len(plausible))]
}

func (w wild) corrupt(packet []byte) []byte {
	packet = slices.Clone(packet)
	packet[w.IntN(len(packet))] ^= 1 << w.IntN(8)
	return packet
}

func TestNoArgumentCausesAFault(t *testing.T) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(calls)), func(name string) bool {
		return slices.Contains([]string{"FreeClient", "FreeTerrain", "SetTime", "SetSweep"}, name) // these would end the session
	})
	for seed := range *seeds {
		g := newDrivingGame(t)
		w := wild{rand.New(rand.NewPCG(seed, 0)), g.controls.Steering.Vehicle}
		checkNoFault := func(name string, err error) {
			if code := status.Codes[status.Of(err)]; code == status.ErrInternal || code == status.ErrUnknown {
				t.Fatalf("seed %d: %s: %v", seed, name, err)
			}
		}
		if seed%2 == 1 {
			check(t, abi.SetSweep(g.client, func(_ *flat.Cast, hit *flat.Hit) { w.fill(reflect.ValueOf(hit).Elem()) }))
		}
		for _, frame := range recorded()[session.WarmUp : 2*session.WarmUp] {
			check(t, abi.SetTime(g.client, frame.Now))
			for _, packet := range frame.Packets {
				checkNoFault("a corrupt packet", g.receive(w.corrupt(packet)))
			}
			for _, name := range names {
				checkNoFault(name, invoke(calls[name], g.arguments(calls[name], w.fill)))
			}
			check(t, g.tick(len(g.buffer)))
		}
	}
}

func TestALongMessageIsCutBetweenCharacters(t *testing.T) {
	var message [abi.MessageSize]byte
	abi.Report(&message, errors.New(strings.Repeat("é", abi.MessageSize)))
	text, _, ended := strings.Cut(string(message[:]), "\x00")
	if !ended || len(text) != abi.MessageSize-2 || !utf8.ValidString(text) {
		t.Errorf("the message is %q", message)
	}
}
