package resolve_test

import (
	"context"
	"fmt"

	"example.com/harvest/coref/resolve"
)

func ExampleResolve() {
	records := resolve.Names("IBM", "Boeing", "I.B.M.", "Boeing Australia", "International Business Machines Corp.")
	clusters, _ := resolve.Resolve(context.Background(), records, resolve.Options{})
	for _, cluster := range clusters {
		fmt.Println(cluster.Name, cluster.Records)
	}
	// Output:
	// Boeing [1]
	// Boeing Australia [3]
	// International Business Machines Corp. [0 2 4]
}

func ExampleLink() {
	known := resolve.Names("Delta Dental", "Delta Air Lines, Inc.")
	matches, _ := resolve.Link(context.Background(), resolve.Names("Delta Airlines", "Nokia"), known, resolve.Options{})
	fmt.Println(matches[0].Known, matches[1].Known)
	// Output: 1 -1
}
