package storage

import (
	"encoding/json"
	"fmt"

	"github.com/dgraph-io/badger/v4"

	"example.com/harvest/snowball"
)

// Up to format 3, an edition had a key for each row, with JSON for its value. Both numbers have ten digits.
//
//	f/NUMBER/ROW  a snowball.Fact
//	h/NUMBER/ROW  a snowball.Change

// readLegacyRows reads all of a table if any of it is wanted, as it has no index.
func readLegacyRows(txn *badger.Txn, table *snowball.Table, number int, x *extent) (err error) {
	if !x.facts && len(x.touched)+len(x.named) == 0 {
		return nil
	}
	if table.Facts, err = readJSONRows[snowball.Fact](txn, "f", number); err != nil {
		return err
	}
	table.History, err = readJSONRows[snowball.Change](txn, "h", number)
	return err
}

func readJSONRows[T any](txn *badger.Txn, kind string, number int) (rows []T, err error) {
	err = scan(txn, fmt.Sprintf("%s/%010d/", kind, number), func(_, value []byte) error {
		rows = append(rows, *new(T))
		return json.Unmarshal(value, &rows[len(rows)-1])
	})
	return rows, err
}
