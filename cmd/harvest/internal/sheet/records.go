package sheet

import "example.com/harvest/coref/resolve"

// Records makes a record of each row, from columns that the sheet must have.
func (s *Sheet) Records(columns ...string) []resolve.Record {
	records := make([]resolve.Record, len(s.Rows))
	for _, column := range columns {
		at := s.Column(column)
		for i, row := range s.Rows {
			records[i].Fields = append(records[i].Fields, row[at])
		}
	}
	return records
}
