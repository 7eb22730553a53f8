// Package faults tests real processes while they are killed, paused and cut off, and then proves from
// outside that nothing was lost, doubled or delivered unchecked. docs/faults.md gives the method.
package faults
