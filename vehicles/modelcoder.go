package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/physics"
)

// modelCoder codes the models of one message. Each is numbered from 1, and has its text the first time.
type modelCoder struct {
	pool    *modelPool
	written map[*physics.Model]int
	read    []*physics.Model
}

func (m *modelCoder) reset() {
	clear(m.written)
	clear(m.read)
	m.read = m.read[:0]
}

func (m *modelCoder) pack(c *pack.Coder, model **physics.Model) {
	if c.Reading() {
		*model = m.readModel(c)
		return
	}
	number, known := m.written[*model]
	if known || *model == nil {
		pack.Int(c, &number)
		return
	}
	number = len(m.written) + 1
	m.written[*model] = number
	pack.Int(c, &number)
	c.Blob(m.pool.textOf(*model))
}

func (m *modelCoder) readModel(c *pack.Coder) *physics.Model {
	var number int
	pack.Int(c, &number)
	if number == len(m.read)+1 {
		var text []byte
		c.Blob(&text)
		model, err := m.pool.parse(text)
		c.Check(err)
		m.read = append(m.read, model)
	}
	if number < 0 || number > len(m.read) {
		c.Check(core.ErrMalformed.Because("there is no model %d", number))
	}
	if number == 0 || c.Err() != nil {
		return nil
	}
	return m.read[number-1]
}

// textOf returns the definition of a model that is in the pool, as JSON.
func (p *modelPool) textOf(model *physics.Model) *[]byte {
	pooled := p.byModel[model]
	if pooled.text == nil {
		pooled.text, _ = model.Definition().MarshalJSON() // a definition that compiled is valid
	}
	return &pooled.text
}

// parse returns the model of a definition, and compiles it only if the pool lacks it.
func (p *modelPool) parse(text []byte) (*physics.Model, error) {
	if pooled := p.byDigest[p.digestOf(text)]; pooled != nil {
		return pooled.model, nil
	}
	definition, err := physics.ParseDefinition(text)
	if err != nil {
		return nil, err
	}
	return physics.Compile(definition)
}
