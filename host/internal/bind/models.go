package bind

import (
	"crypto/sha256"
	"errors"
	"maps"
	"regexp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/physics"
)

const (
	partBytes        = 200      // that a compiled model takes for a block or a box, at most
	definitionBytes  = 16 << 20 // that a definition may take as a Lua table; the largest valid one takes about 10 MiB
	spareModels      = 64       // that are kept at hand although no vehicle uses them
	vehiclesPerSpare = 16       // one more is kept for so many vehicles, as a sweep visits them all
)

// modelCache holds the models that one resource has compiled, so that vehicles of one kind share one.
type modelCache struct {
	byHash  map[[sha256.Size]byte]sizedModel // of a name or of JSON, which may be megabytes long
	bytes   int
	sweepAt int // the count of models, spare ones aside, at which to sweep again
}

type sizedModel struct {
	*physics.Model
	bytes int
}

// model reads a ready-made vehicle's name, or a definition as a table or as JSON.
func (s *Server) model(v arg.Value) *physics.Model {
	text, isString := v.Raw.(string)
	if !isString {
		text = definitionJSON(v.Table())
	}
	model, err := s.models.get(text, s.Owner, s.instance.Room())
	if err != nil {
		s.Explain(err) // a code alone would not say which of many fields is wrong
		arg.Check(err)
	}
	return model
}

// get compiles a text unless it has before. The models of an owner's vehicles may take some bytes together.
func (c *modelCache) get(text string, owner motorpool.Owner, room int) (*physics.Model, error) {
	hash := sha256.Sum256([]byte(text))
	if cached, compiled := c.byHash[hash]; compiled {
		return cached.Model, nil
	}
	definition, err := parseDefinition(text)
	if err != nil {
		return nil, err
	}
	bytes := partBytes * (len(definition.Body.Blocks) + len(definition.Body.Boxes))
	if c.bytes+bytes > room || len(c.byHash) >= c.sweepAt+spareModels {
		c.sweep(owner)
	}
	if c.bytes+bytes > room {
		return nil, core.ErrLimit.Because("the models of this resource's vehicles would take more than its memory cap")
	}
	model, err := physics.Compile(definition)
	if err != nil {
		return nil, err
	}
	if c.byHash == nil {
		c.byHash = map[[sha256.Size]byte]sizedModel{}
	}
	c.byHash[hash] = sizedModel{model, bytes}
	c.bytes += bytes
	return model, nil
}

// sweep forgets the models that none of an owner's vehicles has.
func (c *modelCache) sweep(owner motorpool.Owner) {
	inUse := map[*physics.Model]bool{}
	vehicles := 0
	for vehicle := range owner.Owned() {
		inUse[vehicle.Physics] = true
		vehicles++
	}
	maps.DeleteFunc(c.byHash, func(_ [sha256.Size]byte, cached sizedModel) bool { return !inUse[cached.Model] })
	c.bytes = 0
	for _, cached := range c.byHash {
		c.bytes += cached.bytes
	}
	c.sweepAt = len(c.byHash) + vehicles/vehiclesPerSpare
}

func parseDefinition(text string) (physics.Definition, error) {
	if !isDefinition(text) {
		return physics.Ready(text)
	}
	if _, err := lua.FromJSON(text, definitionBytes); errors.Is(err, core.ErrTooLarge) {
		return physics.Definition{}, err
	}
	return physics.ParseDefinition([]byte(text))
}

// definitionJSON takes an empty table for an object with every default, as in boat = {}, except for the lists.
func definitionJSON(table *lua.Table) string {
	text, err := lua.ToJSON(table)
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
