package view

import (
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
)

// OpenUnconnected gives a person with no client a viewer that is never woken, and whose outbox drops everything.
func (c *Connections) OpenUnconnected(person *entity.Entity) {
	v := &viewer{id: person.PlayerID(), row: person.Row, bucket: person.Bucket, phase: unconnected, outbox: newOutbox(0)}
	c.byForm[v.form()]++
	*dense.At(&c.audience.byRow, v.row) = v
}
