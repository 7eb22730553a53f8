// Countersign answers questions about payments, and checks each answer before anyone sees it.
package main

import (
	"os"

	"github.com/countersign/countersign/internal/cli"
)

func main() { os.Exit(cli.Main()) }
