package tlsconfig

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"net"
	"sync"
	"time"
)

const (
	day = 24 * time.Hour
	// lifetime is under two weeks, the most with which a browser trusts a certificate by its hash.
	lifetime = 13 * day
	// backdating allows for a client's clock.
	backdating = day
	renewalAge = 7 * day
)

// SelfSigned keeps a valid certificate for loopback. The zero value is ready, and any goroutine may use it.
type SelfSigned struct {
	mutex   sync.Mutex
	current *tls.Certificate
	made    time.Time // on the wall clock, which goes on while the machine sleeps
}

// At returns the certificate to use now.
func (s *SelfSigned) At(now time.Time) (*tls.Certificate, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if age := now.Sub(s.made); age < -backdating || age > renewalAge {
		renewed, err := sign(now.Add(-backdating))
		if err != nil {
			return nil, err
		}
		s.current, s.made = renewed, now.Round(0)
	}
	return s.current, nil
}

// sign makes a P-256 key, the one kind that every TLS 1.3 stack takes, and every browser by its hash.
func sign(validFrom time.Time) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "localhost"},
		DNSNames:              []string{"localhost"},
		IPAddresses:           []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
		NotBefore:             validFrom,
		NotAfter:              validFrom.Add(lifetime),
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	return &tls.Certificate{Certificate: [][]byte{certificate}, PrivateKey: key}, nil
}
