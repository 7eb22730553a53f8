// Package kube tests the manifests in deploy/kubernetes on a real cluster, through kubectl. Run it with `make kube-test`.
package kube
