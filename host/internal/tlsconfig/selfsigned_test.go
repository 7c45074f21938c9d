package tlsconfig_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/x509"
	"testing"
	"time"

	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/internal/tlsconfig"
)

// The rules are those of WebTransport's serverCertificateHashes.
func TestABrowserCanTrustTheCertificateByItsHashOnAnyDay(t *testing.T) {
	const day = 24 * time.Hour
	var certificates tlsconfig.SelfSigned
	start := time.Now()
	distinct := map[string]bool{}
	for _, days := range []time.Duration{0, 1, 7, 8, 14, 400, -30} {
		now := start.Add(days * day)
		leaf := hosttest.Must(x509.ParseCertificate(hosttest.Must(certificates.At(now)).Certificate[0]))
		distinct[string(leaf.Raw)] = true
		if key, isECDSA := leaf.PublicKey.(*ecdsa.PublicKey); !isECDSA || key.Curve != elliptic.P256() || leaf.Version != 3 {
			t.Errorf("version %d has a key of %v", leaf.Version, leaf.PublicKeyAlgorithm)
		}
		if now.Before(leaf.NotBefore) || now.Add(day).After(leaf.NotAfter) || leaf.NotAfter.Sub(leaf.NotBefore) >= 14*day {
			t.Errorf("at %v it is valid from %v to %v", now, leaf.NotBefore, leaf.NotAfter)
		}
	}
	if len(distinct) != 4 {
		t.Errorf("there were %d certificates, want one from each of the days 0, 8, 400 and -30", len(distinct))
	}
}
