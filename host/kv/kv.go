// Package kv holds the values that resources store, for themselves and for each player.
//
// A [Table] is in memory, and belongs to one goroutine. Package store keeps one in its file.
package kv

import (
	"cmp"
	"encoding/json"
	"iter"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/btree"

	"github.com/motorpool/motorpool/core"
)

// The limits, in bytes.
const (
	maxName       = 1024 // of a resource or a subject
	maxKey        = 256
	maxValue      = 1 << 20
	maxResource   = 256 << 20 // of one resource's records, its players' included
	recordPadding = 128       // that a record counts for beside its text
)

// Key says where a value is.
type Key struct {
	Resource string
	Subject  string // empty for the resource's own values
	Name     string
}

// Record is a key and its value.
type Record struct {
	Key
	Value string // JSON
}

func (r Record) size() int {
	if r.Value == "" {
		return 0
	}
	return recordPadding + len(r.Subject) + len(r.Name) + len(r.Value)
}

func (r Record) less(other Record) bool {
	if r.Resource != other.Resource {
		return r.Resource < other.Resource
	}
	if r.Subject != other.Subject {
		return r.Subject < other.Subject
	}
	return r.Name < other.Name
}

func (r Record) validate() error {
	switch {
	case len(r.Resource) > maxName || len(r.Subject) > maxName || len(r.Name) > maxKey || len(r.Value) > maxValue:
		return core.ErrTooLarge.Because("a key has at most %d bytes, a value %d, and a resource or a subject %d", maxKey, maxValue, maxName)
	case r.Resource == "" || r.Name == "" || !utf8.ValidString(r.Name):
		return core.ErrInvalid.Because("a value needs a resource, and a key in UTF-8")
	case !utf8.ValidString(r.Value) || !json.Valid([]byte(r.Value)):
		return core.ErrInvalid.Because("the value is not JSON")
	}
	return nil
}

// Table is a set of records, in order of resource, subject and name. Use [New].
type Table struct {
	// OnChange, if set, is told of each change. A record that is deleted has an empty value.
	OnChange func(Record)

	records *btree.BTreeG[Record]
	sizes   map[string]int // by resource
}

// New returns an empty table.
func New() *Table {
	return &Table{records: btree.NewBTreeGOptions(Record.less, btree.Options{NoLocks: true}), sizes: map[string]int{}}
}

// Clone returns a copy without OnChange. The two share their records until one changes.
func (t *Table) Clone() *Table { return &Table{records: t.records.Copy(), sizes: maps.Clone(t.sizes)} }

// Get returns the value of a key, if it has one.
func (t *Table) Get(key Key) (string, bool) {
	record, exists := t.records.Get(Record{Key: key})
	return record.Value, exists
}

// Set adds or replaces a value. A name has up to 256 bytes, a value 1 MiB, and a
// resource 256 MiB in all. Past a limit the old value stays.
func (t *Table) Set(key Key, value string) error {
	record := Record{key, value}
	if err := record.validate(); err != nil {
		return err
	}
	old, _ := t.records.Get(record)
	if old.Value == value {
		return nil
	}
	growth := record.size() - old.size()
	if t.sizes[key.Resource]+growth > maxResource {
		return errFull(key.Resource)
	}
	t.records.Set(record)
	t.changed(record, growth)
	return nil
}

func errFull(resource string) error {
	return core.ErrLimit.Because("the values of %q would take over %d MiB", resource, maxResource>>20)
}

// Delete takes a value away, if there is one.
func (t *Table) Delete(key Key) {
	if old, existed := t.records.Delete(Record{Key: key}); existed {
		t.changed(Record{Key: key}, -old.size())
	}
}

func (t *Table) changed(record Record, growth int) {
	t.sizes[record.Resource] += growth
	if t.sizes[record.Resource] == 0 {
		delete(t.sizes, record.Resource)
	}
	if t.OnChange != nil {
		t.OnChange(record)
	}
}

// Resources lists those that have a value, in no order.
func (t *Table) Resources() iter.Seq[string] { return maps.Keys(t.sizes) }

// Of lists a resource's records, its own first and then its players'. The loop's body must not change the table.
func (t *Table) Of(resource string) iter.Seq[Record] {
	return t.from(Key{Resource: resource}, func(key Key) bool { return key.Resource == resource })
}

// WithPrefix is [Table.Of] for the records of one resource and subject whose names start with the key's.
func (t *Table) WithPrefix(prefix Key) iter.Seq[Record] {
	return t.from(prefix, func(key Key) bool {
		return key.Resource == prefix.Resource && key.Subject == prefix.Subject && strings.HasPrefix(key.Name, prefix.Name)
	})
}

func (t *Table) from(first Key, matches func(Key) bool) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		t.records.Ascend(Record{Key: first}, func(record Record) bool { return matches(record.Key) && yield(record) })
	}
}

// Move gives all of one resource's records to another, and returns their count.
// If the other has one of the keys, or no room, nothing moves.
func (t *Table) Move(from, to string) (int, error) {
	if t.sizes[from]+t.sizes[to] > maxResource {
		return 0, errFull(to)
	}
	var moved []Record
	for record := range t.Of(from) {
		record.Resource = to
		var clash error
		if _, taken := t.Get(record.Key); taken {
			clash = core.ErrDuplicateKey.Because("%q has a value %q of its own, for the subject %q", to, record.Name, record.Subject)
		}
		if err := cmp.Or(clash, record.validate()); err != nil {
			return 0, err
		}
		moved = append(moved, record)
	}
	for _, record := range moved {
		t.Delete(Key{from, record.Subject, record.Name})
		t.records.Set(record)
		t.changed(record, record.size())
	}
	return len(moved), nil
}
