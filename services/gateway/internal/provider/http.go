package provider

import (
	"net/http"
	"time"
)

// maxBodyBytes bounds a reply, which both SDKs would otherwise read whole.
const maxBodyBytes = 1 << 20

// NewHTTPClient returns a client for one model, which keeps up to that many connections for reuse.
// It follows no redirect, so a key and a prompt go only where they were configured to.
func NewHTTPClient(connections int) *http.Client {
	return &http.Client{
		Transport: boundedTransport{&http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			MaxIdleConnsPerHost: connections,
			IdleConnTimeout:     time.Minute,
			TLSHandshakeTimeout: 10 * time.Second,
		}},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

type boundedTransport struct{ *http.Transport }

func (t boundedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	response, err := t.Transport.RoundTrip(req)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxBodyBytes)
	}
	return response, err
}
