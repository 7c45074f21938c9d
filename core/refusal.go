package core

import (
	"errors"
	"fmt"
	"strings"
)

// Code says why something was refused. Each is an error for [errors.Is], and
// its text is a stable snake_case name that the protocol and scripts share.
// Whatever was refused has changed nothing.
type Code string //nolint:errname // it is named for what it is on the wire too

func (c Code) Error() string { return string(c) }

// Because returns an error that is c, with a detail that names the field and its bound.
func (c Code) Because(format string, args ...any) error {
	return fmt.Errorf("%w: %s", c, fmt.Sprintf(format, args...))
}

// CodeOf returns the code in err's chain, or "" if there is none.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if code, bare := err.(Code); bare { //nolint:errorlint // errors.As allocates, and dropped samples are routine
		return code
	}
	var code Code
	errors.As(err, &code)
	return code
}

// DetailOf returns what a refusal says beyond its code.
func DetailOf(refusal error) string {
	return strings.TrimPrefix(strings.TrimPrefix(refusal.Error(), string(CodeOf(refusal))), ": ")
}
