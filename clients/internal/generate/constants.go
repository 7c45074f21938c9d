package main

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
)

func (n *number) findConstants(source *source, t *types.Named) error {
	switch {
	case n.name == "Status":
		n.constants = statusConstants(source)
	case !n.is("id") && !n.is("nanoseconds"):
		for _, c := range source.constantsOf(t) {
			n.constants = append(n.constants, constant{shortName(c.Name(), t.Obj().Name()), source.commentOf(c).text, c.Val().ExactString()})
		}
	}
	if !n.is("enum") {
		return nil
	}
	if n.constants[0].value == "1" {
		n.constants = slices.Insert(n.constants, 0, constant{name: "None", value: "0"})
	}
	for i, c := range n.constants {
		if c.value != strconv.Itoa(i) {
			return fmt.Errorf("the constants of the enum %s must count from 0 or 1, and %s is %s", n.name, c.name, c.value)
		}
	}
	return nil
}

// shortName leaves out what a constant's name repeats of its type's: ModeClient is Client, and BallJoint is Ball.
func shortName(name, typeName string) string {
	for _, repeated := range []string{typeName, words(typeName)[0]} {
		if rest, found := strings.CutPrefix(name, repeated); found {
			return rest
		}
	}
	if rest, found := strings.CutSuffix(name, "Joint"); found {
		return rest
	}
	return name
}

func statusConstants(source *source) (constants []constant) {
	docs := map[core.Code]string{}
	for _, path := range []string{"github.com/motorpool/motorpool/core", "github.com/motorpool/motorpool/clients/internal/status"} {
		for _, object := range source.exported(source.load(path)) {
			if c, isConstant := object.(*types.Const); isConstant && strings.HasSuffix(c.Type().String(), "core.Code") {
				docs[core.Code(strings.Trim(c.Val().ExactString(), `"`))] = source.commentOf(c).text
			}
		}
	}
	for i, code := range status.Codes {
		constants = append(constants, constant{upperCamel(string(code)), docs[code], strconv.Itoa(i)})
	}
	return constants
}
