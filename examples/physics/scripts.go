package main

import "github.com/motorpool/motorpool/physics/drive"

// leg is a stretch of time in which the same keys are held.
type leg struct {
	seconds float64
	title   string
	keys    string // W, S, A, D, V, _ for Space, and - for an empty seat
}

var roadTest = []leg{
	{6, "pull away", "W"},
	{2, "turn right", "WD"},
	{3, "straight on", "W"},
	{3, "coast left", "A"},
	{9, "get out", "-"},
}

var scripts = map[string][]leg{
	"car":        roadTest,
	"truck":      roadTest,
	"motorcycle": roadTest,
	"boat": {
		{8, "full ahead", "W"},
		{4, "hard right", "WD"},
		{4, "hard left", "WA"},
		{6, "full astern", "S"},
		{10, "drift", "-"},
	},
	"amphibian": {
		{3, "down the beach", "W"},
		{9, "out to sea", "W"},
		{5, "come about", "WD"},
		{15.5, "back ashore", "W"},
		{4, "get out", "-"},
	},
	"helicopter": {
		{7, "spin up and climb", "_"},
		{10, "fly ahead", "W"},
		{4, "turn right", "WD"},
		{6, "fly back", "W"},
		{3, "flare", "S"},
		{18, "bail out", "-"},
	},
	"plane": {
		{7, "take-off run", "_"},
		{0.6, "pull up", "S"},
		{10, "climb", ""},
		{0.8, "bank right", "D"},
		{2.5, "pull round", "S"},
		{20, "hands off", ""},
		{8, "glide", "V"},
	},
	"rocket": {
		{8, "lift off", "_"},
		{1, "tip over", "W"},
		{1, "and right", "D"},
		{8, "climb", ""},
		{5, "cut the engine", "V"},
	},
	"hover": {
		{2, "rise", "_"},
		{4, "full ahead", "W"},
		{2, "turn left", "WA"},
		{3, "dash", "W"},
		{5, "get out", "-"},
	},
}

func (l leg) input() drive.Input {
	var in drive.Input
	for _, key := range l.keys {
		switch key {
		case 'W':
			in.Accelerate++
		case 'S':
			in.Accelerate--
		case 'D':
			in.Right++
		case 'A':
			in.Right--
		case '_':
			in.Lift, in.Jump = in.Lift+1, true
		case 'V':
			in.Lift--
		case '-':
			return drive.EmptySeat()
		}
	}
	return in
}
