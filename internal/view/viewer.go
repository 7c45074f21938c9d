package view

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/wire"
)

// phase is how far a viewer's connection has got.
type phase uint8

const (
	awaitingHello phase = iota
	streaming
	cutOff      // for being too slow; it is sent nothing more
	unconnected // it has no client, and is never served
)

// viewer is what one player has in view, and is to be sent. What every tick touches comes first.
type viewer struct {
	id     core.PlayerID
	row    entity.Row
	root   entity.Row // itself or its vehicle, which it sees from unless it has a viewpoint
	anchor grid.Site  // where it last looked around, which all distances go by
	origin batch.Origin
	phase  phase
	direct bool
	paused bool

	pending bool // it has more to do than motion: see [viewer.quiet]
	looks   bool // around in the next pass
	dormant bool // nothing near it moves, so it is served only when it is woken
	jumped  bool // its anchor is of no use, as it has been put somewhere else

	viewpoint *viewpoint // or nil

	budget   rate.Bucket // bytes, on both channels
	delivery delivery
	exposed  *lanes // of the people whose vehicles it lacks, or nil if none of them moves
	lanes    lanes

	sight  sight
	inbox  []int32 // the frame's notices that may concern it, by index
	outbox outbox

	bucket     core.Bucket               // as of the announcement that is being told
	placements uint32                    // of its row, as it was last told
	introduced bool                      // its own player has streamed in
	models     map[wire.ModelNumber]bool // that it has been sent
	terrain    wire.Terrain              // as it was last told
}

// quiet reports whether the next tick has only motion for the viewer, unless it is woken.
func (v *viewer) quiet() bool {
	return v.outbox.empty() && (!v.sight.waiting() || v.phase != streaming || v.paused)
}

// teach sends a wire player a model, unless that has been done.
func (v *viewer) teach(model *frame.Model) {
	if model == nil || v.direct || v.models[model.Number] {
		return
	}
	if v.models == nil {
		v.models = map[wire.ModelNumber]bool{}
	}
	v.models[model.Number] = true
	v.outbox.reliable.Append(&frame.Messages{Bytes: model.Message})
}

func (v *viewer) form() frame.Forms {
	switch {
	case v.phase == unconnected:
		return 0
	case v.direct:
		return frame.Typed
	}
	return frame.Encoded
}
