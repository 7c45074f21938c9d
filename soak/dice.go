package main

import (
	"math/rand/v2"
	"time"
)

// dice is all of a run's luck.
type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) upTo(most time.Duration) time.Duration { return time.Duration(1 + d.Int64N(int64(most))) }

// roll returns how many times a thing with this mean count happens.
func (d dice) roll(mean float64) int { return int(mean + d.Float64()) }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// act is something that may happen to a subject. It returns why it did not.
type act[Subject any] struct {
	name   string
	weight int
	do     func(*run, Subject) error
}

// perform does one of the acts, chosen by weight, and counts it if it happened.
func perform[Subject any](r *run, group string, acts []act[Subject], subject Subject) error {
	total := 0
	for _, a := range acts {
		total += a.weight
	}
	i := 0
	for left := r.IntN(total); left >= acts[i].weight; i++ {
		left -= acts[i].weight
	}
	err := acts[i].do(r, subject)
	if r.trace != nil {
		r.log("%s: %s, %v: %v", group, acts[i].name, subject, err)
	}
	if err == nil {
		r.tally.count(group, acts[i].name)
	}
	return err
}
