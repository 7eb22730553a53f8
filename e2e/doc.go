// Package e2e holds the tests that need real processes, a real Jaeger or a cluster.
package e2e
