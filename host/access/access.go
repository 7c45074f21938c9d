// Package access reads the list of what each player may do.
//
// The list is a JSON object from a subject, as the join token names it, to its
// permissions. The subject "*" is every player:
//
//	{"alice": ["*"], "bob": ["command.vehicle.*"], "*": ["command.race"]}
package access

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/motorpool/motorpool/host/internal/textfile"
)

// everyone is the subject whose permissions all players have.
const everyone = "*"

// List holds the grants of each subject. A grant is a permission, a prefix that
// ends in ".*", or "*". The nil list grants nothing.
type List map[string][]string

// Allows reports whether a subject has a permission. Letter case counts in
// subjects, and not in permissions.
func (l List) Allows(subject, permission string) bool {
	permission = strings.ToLower(permission)
	covers := func(grant string) bool {
		prefix, wild := strings.CutSuffix(strings.ToLower(grant), "*")
		return prefix == permission || wild && isPrefix(prefix) && strings.HasPrefix(permission, prefix)
	}
	return slices.ContainsFunc(l[subject], covers) || slices.ContainsFunc(l[everyone], covers)
}

func isPrefix(beforeStar string) bool { return beforeStar == "" || strings.HasSuffix(beforeStar, ".") }

// maxBytes bounds a list's file. It has room for some 200,000 subjects.
const maxBytes = 16 << 20

// Load reads a list from a file of at most 16 MiB.
func Load(path string) (List, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := textfile.Read(file, maxBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, fmt.Errorf("%s: %w: an access list has at most %d MiB", path, err, maxBytes>>20)
	} else if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads a list. An error gives the file's name, the line and the cause.
func Parse(name string, data []byte) (List, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	list := List{}
	var offset int64
	var syntax *json.SyntaxError
	if err = json.Unmarshal([]byte(text), new(json.RawMessage)); errors.As(err, &syntax) {
		offset = max(syntax.Offset-1, 0)
		err = fmt.Errorf("%w; an access list is one JSON object, with no comment and no comma after a last item", err)
	} else {
		decoder := json.NewDecoder(strings.NewReader(text))
		err = list.read(decoder)
		offset = decoder.InputOffset()
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, 1+strings.Count(text[:offset], "\n"), err)
	}
	return list, nil
}

// read takes well-formed JSON a token at a time, so that the decoder stands at whatever is wrong.
func (l List) read(decoder *json.Decoder) error {
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return errors.New(`an access list is an object such as {"alice": ["command.vehicle.*"]}`)
	}
	for decoder.More() {
		token, _ := decoder.Token()
		subject, _ := token.(string)
		if _, repeated := l[subject]; repeated {
			return fmt.Errorf("the subject %q is listed twice", subject)
		}
		if subject == "" || strings.ContainsRune(subject, utf8.RuneError) {
			return fmt.Errorf("the subject %q is empty or not UTF-8", subject)
		}
		var err error
		if l[subject], err = readGrants(decoder); err != nil {
			return fmt.Errorf("%q: %w", subject, err)
		}
	}
	return nil
}

func readGrants(decoder *json.Decoder) (grants []string, err error) {
	if token, _ := decoder.Token(); token != json.Delim('[') {
		return nil, errors.New(`the permissions must be an array such as ["command.vehicle.*"]`)
	}
	for decoder.More() {
		token, _ := decoder.Token()
		grant, _ := token.(string)
		prefix, wild := strings.CutSuffix(grant, "*")
		if grant == "" || wild && !isPrefix(prefix) || strings.Contains(prefix, "*") || strings.ContainsFunc(grant, unicode.IsSpace) {
			return nil, fmt.Errorf(`%#v is not a permission's name, a prefix that ends in ".*", or "*"`, token)
		}
		grants = append(grants, grant)
	}
	_, err = decoder.Token()
	return grants, err
}
