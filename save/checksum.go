package save

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
)

// checksum digests compact, valid JSON. Tools that re-indent JSON also respell
// its strings and numbers, as 1e-7 to 1e-07, so those count by their values.
func checksum(data []byte) string {
	plain := make([]byte, 0, 2*len(data))
	for len(data) > 0 {
		token := data[:1]
		switch first := data[0]; {
		case first == '"':
			token = leadingString(data)
			text := unquote(token)
			plain = append(binary.BigEndian.AppendUint64(append(plain, '"'), uint64(len(text))), text...)
		case first == '-' || first >= '0' && first <= '9':
			token = data[:len(data)-len(bytes.TrimLeft(data, "0123456789+-.eE"))]
			plain = binary.BigEndian.AppendUint64(append(plain, '#'), numberBits(token))
		default:
			plain = append(plain, first)
		}
		data = data[len(token):]
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256(plain))
}

func numberBits(token []byte) uint64 {
	number, _ := strconv.ParseFloat(string(token), 64) // one that is too large is infinite, and refused later
	if number == 0 {
		return 0 // some tools drop the sign of -0
	}
	return math.Float64bits(number)
}
