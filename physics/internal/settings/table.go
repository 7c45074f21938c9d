package settings

// Table lists the fields of one settings value, in saved order.
type Table struct {
	Name   string // put before each field's name in an error; may be empty
	Fields []Field
}

// Schema binds a Table to a value. Every function here takes one, and changes
// the value only if the result is valid.
type Schema[S any] func(*S) Table

// Default returns the settings with every field at its default.
func Default[S any](schema Schema[S]) S {
	var s S
	for _, field := range schema(&s).Fields {
		field.reset()
	}
	return s
}

// Validate refuses the first field that is out of range, by name.
func Validate[S any](schema Schema[S], s S) error {
	table := schema(&s)
	for _, field := range table.Fields {
		if field.check == nil {
			continue
		}
		if err := field.check(table.path(field.name)); err != nil {
			return err
		}
	}
	return nil
}

func (t Table) path(field string) string {
	if t.Name == "" {
		return field
	}
	return t.Name + "." + field
}

func store[S any](schema Schema[S], s *S, loaded S) error {
	if err := Validate(schema, loaded); err != nil {
		return err
	}
	*s = loaded
	return nil
}
