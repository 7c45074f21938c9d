package bind

import (
	"encoding/json"
	"strings"
	"weak"

	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// A physics definition may be megabytes of JSON. So a snapshot leaves Go with a hash in its
// place, and snapshots.lua puts in the text, which it fetches once for all snapshots to share.

// definitionHashes remembers the hash of each model's definition. The zero value is ready.
type definitionHashes struct {
	byModel map[weak.Pointer[physics.Model]]int64
}

func (d *definitionHashes) of(model *physics.Model) int64 {
	const maxRemembered = 1 << 14
	pointer := weak.Make(model)
	hash, known := d.byModel[pointer]
	if known {
		return hash
	}
	if d.byModel == nil || len(d.byModel) == maxRemembered {
		d.byModel = map[weak.Pointer[physics.Model]]int64{}
	}
	hash = hashDefinition(definitionText(model))
	d.byModel[pointer] = hash
	return hash
}

func definitionText(model *physics.Model) string {
	return string(arg.Must(json.Marshal(model.Definition())))
}

func hashDefinition(text lua.Value) int64 { return int64(arg.Fingerprint(text)) }

// isDefinition tells a definition's JSON from a ready-made vehicle's name.
func isDefinition(physics lua.Value) bool {
	text, _ := physics.(string)
	return strings.Contains(text, "{")
}

// snapshotPhysics returns a ready-made vehicle's name, the hash of a definition, or nil.
// Only a resource's own definitions count against its memory, so it is shown no other.
func (s *Server) snapshotPhysics(v *vehicles.Vehicle) lua.Value {
	name := s.readyNames.of(v.Physics)
	if name != nil || v.Physics == nil || v.Owner != s.instance.Name {
		return name
	}
	return s.hashes.of(v.Physics)
}

// withHashedPhysics undoes what snapshots.lua has done to a snapshot, so that it can be compared with its fingerprints.
func withHashedPhysics(snapshot *lua.Table) {
	for i, field := range snapshot.Fields {
		if field.Key == "physics" && isDefinition(field.Value) {
			snapshot.Fields[i].Value = hashDefinition(field.Value)
		}
	}
}
