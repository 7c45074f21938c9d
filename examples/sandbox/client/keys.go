package client

import (
	"slices"

	"github.com/motorpool/motorpool/physics/drive"
)

// keyboard is a tab's keys, by the browser's names for their places, such as "KeyW".
type keyboard struct {
	down    []string
	pressed []string // since the last step, so that the shortest tap counts
	hidden  bool     // the tab is
}

func (k *keyboard) hold(keys []string) {
	for _, key := range keys {
		if !slices.Contains(k.down, key) {
			k.pressed = append(k.pressed, key)
		}
	}
	k.down = keys
}

func (k *keyboard) held(key string) bool   { return slices.Contains(k.down, key) || k.tapped(key) }
func (k *keyboard) tapped(key string) bool { return slices.Contains(k.pressed, key) }

// axis returns 1 for one key, -1 for the other, and 0 for both or neither.
func axis(is func(key string) bool, plus, minus string) (value float64) {
	if is(plus) {
		value++
	}
	if is(minus) {
		value--
	}
	return value
}

func (k *keyboard) input() drive.Input {
	return drive.Input{
		Accelerate: axis(k.held, "KeyW", "KeyS"),
		Right:      axis(k.held, "KeyD", "KeyA"),
		Lift:       axis(k.held, "Space", "KeyV"),
		Jump:       k.held("Space") || k.hidden,
		Shift:      int(axis(k.tapped, "KeyR", "KeyV")),
	}
}
