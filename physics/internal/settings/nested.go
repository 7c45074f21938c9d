package settings

// Nested is a value with a JSON form of its own, which an array does not hold. It starts as zero.
func Nested[T any](name string, p *T, check func(name string) error) Field {
	return Field{name: name, json: p, reset: func() { *p = *new(T) }, check: check}
}
