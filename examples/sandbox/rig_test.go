package main

import (
	"testing"
	"time"
)

// tab plays the game as a page does, on the simulation's clock.
type tab struct {
	t    *testing.T
	game *game
	*player
}

func startGame(t *testing.T, file string) *game {
	t.Helper()
	kinds, err := loadKinds(file)
	if err != nil {
		t.Fatal(err)
	}
	g, err := newGame(kinds)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func openTab(t *testing.T, g *game) tab {
	t.Helper()
	p, err := g.join()
	if err != nil {
		t.Fatal(err)
	}
	opened := tab{t, g, p}
	opened.hold(0.5)
	return opened
}

func (b tab) post(c command) {
	b.t.Helper()
	if err := b.game.obey(b.ID, c); err != nil {
		b.t.Fatal(err)
	}
}

// hold keeps keys down for some seconds, and returns the frame after that.
func (b tab) hold(seconds float64, keys ...string) frame {
	b.t.Helper()
	b.post(command{Do: "keys", Keys: keys})
	for range time.Duration(seconds*float64(time.Second)) / frameTime {
		if err := b.game.step(); err != nil {
			b.t.Fatal(err)
		}
	}
	return b.frame()
}

func (b tab) spawn(mode, record string) {
	b.t.Helper()
	b.post(command{Do: mode})
	b.post(command{Do: "spawn", Record: record})
	b.hold(1)
}
