package main

import (
	"fmt"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
)

// gaps is the worst that any screen has shown, in metres.
type gaps struct {
	hitch float64 // between the semi's hitch and the trailer's coupler
	deck  float64 // between the semi's drawn place on the sailing ferry and its true one
}

func (g *gaps) measure(game *server, screens []*motorpooltest.Client) {
	trueSemi, _ := game.cars.Get(game.semi)
	trueFerry, _ := game.cars.Get(game.ferry)
	for _, screen := range screens {
		semi, trailer := drawn(screen, game.semi), drawn(screen, game.trailer)
		// A trailer that has just been hitched glides the last few centimetres, which is no gap until the semi drives off.
		if joint, hitched := screen.Attachment(game.trailer); hitched && (trailer.On == game.semi || semi.Drivetrain.Speed > 0.5) {
			hitch, coupler := joint.Hitch.Or(geom.Vec{}), joint.Coupler.Or(geom.Vec{})
			g.hitch = max(g.hitch, semi.ToWorld(hitch).Dist(trailer.ToWorld(coupler)))
		}
		if game.sailing && screen.Issued(game.semi) {
			onDeck := drawn(screen, game.ferry).ToLocal(semi.Position)
			g.deck = max(g.deck, onDeck.Dist(trueFerry.ToLocal(trueSemi.Position)))
		}
	}
}

func (g *gaps) check() error {
	if g.hitch > 0.02 || g.deck > 0.05 {
		return fmt.Errorf("gaps of %.3f m at the hitch and %.3f m on the deck are over 0.02 and 0.05", g.hitch, g.deck)
	}
	return nil
}
