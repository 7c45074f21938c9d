//go:build unix && cgo

package main

import (
	"strings"
	"testing"
)

func TestBoatsMoveOnlyInWater(t *testing.T) {
	t.Parallel()
	const source = `
		local cars = CyberM.vehicles
		local boat = cars.create{record = "boat", physics = "boat", simulation = "server", position = {0, 0, 5}}
		CreateThread(function()
			while cars.get(boat).z > 1 and cars.get(boat).y < 3 do
				cars.setInput(boat, {accelerate = 1})
				Wait(0)
			end
			print(cars.get(boat).z > 4 and "afloat" or "aground")
		end)`
	for settings, want := range map[string]string{
		"":                                    "aground",
		"sea-level = 5":                       "afloat",
		"sea-level = 5\nterrain = 'flat.r16'": "afloat",
		"[[pools]]\nmin = [-20, -20, 0]\nmax = [20, 20, 5]": "afloat",
		"[[pools]]\nmin = [30, 30, 0]\nmax = [50, 50, 5]":   "aground",
	} {
		t.Run(settings, func(t *testing.T) {
			t.Parallel()
			dir := withResource(t, source, map[string]string{"c.toml": settings, "flat.r16": strings.Repeat("\x00", 2*33*33)})
			server, _ := serve(t, dir, "-resources r -config c.toml")
			if got := server.await(`\| (a\w+)\n`); got != want {
				t.Errorf("the boat is %s", got)
			}
			server.stop()
		})
	}
}
