package pack

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/props"
)

// Length codes how many items follow, each of which takes at least a byte.
func (c *Coder) Length(length int) int {
	coded := c.varint(uint64(length))
	if c.reading && coded > uint64(len(c.Bytes)) {
		c.failShort()
		return 0
	}
	return int(coded)
}

// Blob codes bytes. Those that it reads are borrowed from the data.
func (c *Coder) Blob(data *[]byte) {
	length := c.Length(len(*data))
	if c.reading {
		*data = c.take(length)
	} else {
		c.Bytes = append(c.Bytes, *data...)
	}
}

// Text codes strings of any bytes.
func Text[T ~string](c *Coder, values ...*T) {
	for _, p := range values {
		length := c.Length(len(*p))
		if c.reading {
			*p = T(c.take(length))
		} else {
			c.Bytes = append(c.Bytes, *p...)
		}
	}
}

// List codes a slice. It reads into the slice's own memory.
func List[T any](c *Coder, list *[]T, code func(*T)) {
	length := c.Length(len(*list))
	if c.reading {
		*list = (*list)[:0]
	}
	for i := 0; i < length && c.err == nil; i++ {
		if c.reading {
			var zero T
			*list = append(*list, zero)
		}
		code(&(*list)[i])
	}
}

// Pointer codes a value that may be nil.
func Pointer[T any](c *Coder, p **T, code func(*T)) {
	if !c.Flag(*p != nil) {
		*p = nil
		return
	}
	if c.reading {
		*p = new(T)
	}
	code(*p)
}

// Option codes a value that may be left out.
func Option[T any](c *Coder, option *core.Option[T], code func(*T)) {
	value, given := option.Get()
	if !c.Flag(given) {
		*option = core.Option[T]{}
		return
	}
	code(&value)
	*option = core.Some(value)
}

// Props codes a bag, with its server-only keys.
func (c *Coder) Props(bag *props.Bag) {
	list := slices.Collect(bag.All())
	List(c, &list, func(p *props.Prop) {
		Text(c, &p.Key, &p.Value)
		c.Bools(&p.ServerOnly)
	})
	if c.reading {
		*bag = props.Of(list...)
		c.Check(props.Widest().Check(*bag))
	}
}
