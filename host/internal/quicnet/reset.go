package quicnet

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"

	quicgo "github.com/quic-go/quic-go"

	"github.com/motorpool/motorpool/core"
)

// ErrReset ends a connection that the server no longer knows, as after a crash and a restart.
const ErrReset core.Code = "reset"

// connectionIDLength takes a client's ping past 42 bytes, up to which quic-go answers no packet with a reset.
const connectionIDLength = 18

// resetKey returns a key for stateless resets that the server has again after a restart, or nil if there is none.
//
// Without a secret, it takes the first certificate's private key. A gate without TLS needs no secret, as whoever could
// see its packets could also pose as the server. Servers that share a certificate must not share the key
// (RFC 9000, section 21.11), so the machine's name and the address go into it.
func resetKey(given string, security *tls.Config, address net.Addr) *quicgo.StatelessResetKey {
	secret := []byte(given)
	if given == "" && security != nil {
		if len(security.Certificates) == 0 {
			return nil
		}
		var err error
		secret, err = x509.MarshalPKCS8PrivateKey(security.Certificates[0].PrivateKey)
		if err != nil { // the key is held in hardware
			return nil
		}
	}
	machine, _ := os.Hostname() // empty if there is none
	mac := hmac.New(sha256.New, secret)
	_, _ = fmt.Fprintf(mac, "motorpool stateless reset %q %s", machine, address)
	return (*quicgo.StatelessResetKey)(mac.Sum(nil))
}
