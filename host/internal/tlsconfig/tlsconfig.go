// Package tlsconfig prepares the TLS configurations of the listeners.
package tlsconfig

import "crypto/tls"

// WithProtocol returns a copy that offers these ALPN names. So does whatever its
// GetConfigForClient returns, which crypto/tls uses in place of the whole.
func WithProtocol(config *tls.Config, names ...string) *tls.Config {
	config = config.Clone()
	config.NextProtos = names
	if choose := config.GetConfigForClient; choose != nil {
		config.GetConfigForClient = func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
			chosen, err := choose(hello)
			if chosen == nil || err != nil {
				return nil, err
			}
			return WithProtocol(chosen, names...), nil
		}
	}
	return config
}
