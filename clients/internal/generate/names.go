package main

import (
	"regexp"
	"strings"
)

var wordPattern = regexp.MustCompile(`IDs?|RPM|URL|TLS|QUIC|[A-Z][a-z0-9]*|[a-z0-9]+`)

// words splits a name in camel case or snake case.
func words(name string) []string { return wordPattern.FindAllString(name, -1) }

func snake(name string) string { return strings.ToLower(strings.Join(words(name), "_")) }

func upperCamel(name string) string {
	var result strings.Builder
	for _, word := range words(name) {
		result.WriteString(strings.ToUpper(word[:1]))
		result.WriteString(strings.ToLower(word[1:]))
	}
	return result.String()
}

func lowerCamel(name string) string {
	name = upperCamel(name)
	return strings.ToLower(name[:1]) + name[1:]
}

var linkPattern = regexp.MustCompile(`\[(?:\w+\.)*(\w+)\]`)

// spelling is how a language writes the names of package flat.
type spelling struct {
	typeName, callName func(string) string
	link               string // the format of a reference in a comment
}

// translate gives a Go doc comment the names of another language. The subject is what it documents, if it starts with that name.
func (s spelling) translate(d *description, doc, subject string) string {
	if rest, found := strings.CutPrefix(doc, subject+" "); found {
		doc = sentenceWithoutSubject(rest)
	}
	return linkPattern.ReplaceAllStringFunc(doc, func(link string) string {
		name := linkPattern.FindStringSubmatch(link)[1]
		switch {
		case d.hasCall(name):
			return strings.Replace(s.link, "%s", s.callName(name), 1)
		case d.record(name) != nil || d.number(name) != nil:
			return strings.Replace(s.link, "%s", s.typeName(name), 1)
		}
		return strings.Trim(link, "[]")
	})
}

// sentenceWithoutSubject turns "is a point" into "A point", and "makes a client" into "Makes a client".
func sentenceWithoutSubject(rest string) string {
	rest = strings.TrimPrefix(rest, "is ")
	return strings.ToUpper(rest[:1]) + rest[1:]
}
