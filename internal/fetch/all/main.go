// Command all downloads every file that the tests read into data/, or into the
// folder that its argument names. `make data` runs it.
package main

import (
	"context"
	"fmt"
	"os"

	"bionic/internal/fetch"
)

func main() {
	folder, status := "data", 0
	if len(os.Args) > 1 {
		folder = os.Args[1]
	}
	for _, file := range fetch.All() {
		path, err := fetch.Into(context.Background(), folder, file)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			status = 1
			continue
		}
		fmt.Printf("%s\t%s (licence: %s)\n", path, file.Credit, file.Licence)
	}
	os.Exit(status)
}
