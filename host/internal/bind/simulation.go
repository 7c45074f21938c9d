package bind

import (
	"crypto/sha256"
	"math"
	"regexp"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// maxModels bounds the compiled definitions that one resource keeps at hand.
const maxModels = 64

func (s *Server) addSimulation(api *lua.Table, g gate) {
	api.Add(
		"setSimulation", g.change(func(a arg.List) error { return s.Owner.SetMode(a.At(0).Vehicle(), modeOf(a.At(1))) }),
		"setInput", g.change(func(a arg.List) error {
			return s.Owner.SetInput(a.At(0).Vehicle(), arg.Optional(a.At(1), Input).Or(drive.EmptySeat()))
		}),
	)
}

func modeOf(v arg.Value) vehicles.Mode {
	if strings.EqualFold(v.Text(), vehicles.ModeServer.String()) {
		return vehicles.ModeServer
	}
	if !strings.EqualFold(v.Text(), vehicles.ModeClient.String()) {
		arg.Check(core.ErrUnknownName)
	}
	return vehicles.ModeClient
}

// Input reads {accelerate, right, lift, jump, shift}. A key that is held may be given as true.
func Input(v arg.Value) drive.Input {
	axis := func(name string) arg.Value {
		if held, isBool := v.Field(name).Raw.(bool); isBool {
			return arg.Value{Raw: map[bool]float64{true: 1}[held]}
		}
		return v.Field(name).Or(0.0)
	}
	return arg.Must(drive.Input{
		Accelerate: axis("accelerate").Number(), Right: axis("right").Number(), Lift: axis("lift").Number(),
		Jump: v.Field("jump").Or(false).Bool(), Shift: int(axis("shift").Integer(math.MinInt8, math.MaxInt8)),
	}.Clamp())
}

// model reads a ready-made vehicle's name, or a definition as a table or as JSON. Vehicles of one kind share a model.
func (s *Server) model(v arg.Value) *physics.Model {
	text, isString := v.Raw.(string)
	if !isString {
		text = definitionJSON(v.Table())
	}
	key := sha256.Sum256([]byte(text))
	if model, compiled := s.models[key]; compiled {
		return model
	}
	definition, err := physics.Ready(text)
	if strings.Contains(text, "{") {
		definition, err = physics.ParseDefinition([]byte(text))
	}
	var model *physics.Model
	if err == nil {
		model, err = physics.Compile(definition)
	}
	if err != nil {
		s.Explain(err) // a code alone would not say which of many fields is wrong
		arg.Check(err)
	}
	if s.models == nil || len(s.models) == maxModels {
		s.models = map[[sha256.Size]byte]*physics.Model{}
	}
	s.models[key] = model
	return model
}

// definitionJSON takes an empty table for an object with every default, as in boat = {}, except for the lists.
func definitionJSON(table *lua.Table) string {
	text, err := resource.ToJSON(table)
	if err != nil {
		arg.Check(core.ErrInvalid)
	}
	return emptyTable.ReplaceAllStringFunc(text, func(found string) string {
		if found == "[]" {
			return "{}"
		}
		return found
	})
}

// emptyTable takes in the name too, if it is that of a list.
var emptyTable = regexp.MustCompile(`(?i)("(seats|blocks|boxes|ballast|wheels|gears|reverseGears)":)?\[\]`)
