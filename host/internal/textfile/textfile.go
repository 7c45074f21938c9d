// Package textfile reads the text that people save in editors.
package textfile

import (
	"bytes"
	"fmt"
)

// Decode returns a file's text without a byte-order mark, or says that it is in the wrong encoding.
func Decode(name string, data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) || bytes.IndexByte(data[:min(2, len(data))], 0) >= 0 {
		return "", fmt.Errorf("%s:1: the file is UTF-16; save it as UTF-8", name)
	}
	return string(bytes.TrimPrefix(data, []byte("\ufeff"))), nil
}
