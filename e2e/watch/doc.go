// Package watch tests the rules, the dashboard, the traces and the runbook against a running Countersign.
package watch
