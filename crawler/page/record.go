package page

// The JSON names in this file are part of the store's format.

// Kind is the sort of structure that a record comes from.
type Kind string

// The kinds of record.
const (
	// Table is a row of a table, and List one of a run of like items. Any of their fields may be the subject.
	Table Kind = "table"
	List  Kind = "list"
	// Infobox is labelled rows about one subject.
	Infobox Kind = "infobox"
	// Schema is an item of JSON-LD or microdata.
	Schema Kind = "schema.org"
	// Owner is the addresses that a site gives as its own, in its footer or on its contact page.
	Owner Kind = "site owner"
)

// Record is a set of values that a page's structure ties together. It knows no relation.
type Record struct {
	Kind Kind `json:"kind"`
	// Group is equal for the rows of one table or list.
	Group int `json:"group,omitempty"`
	// Topic is the caption or heading of a table or list, or the class of a schema.org item.
	Topic string `json:"topic,omitempty"`
	// Subject is whom the fields are about. It is empty for a table or a list.
	Subject string  `json:"subject,omitempty"`
	Fields  []Field `json:"fields"`
}

// Field is one value of a record.
type Field struct {
	// Label is a column's header, a row's label or a property.
	Label string `json:"label,omitempty"`
	// Slot stands in for a label that the page does not show: a CSS class, or a position.
	Slot string `json:"slot,omitempty"`
	// Text keeps its line breaks.
	Text string `json:"text"`
	// Locality says that the markup itself calls the text a town, with its region and country.
	Locality bool `json:"locality,omitempty"`
}

// The classes of schema.org item that stand for all their subtypes.
const (
	Organization = "organization"
	// Branch is an organization that is marked as one site or part of another.
	Branch = "branch"
	Person = "person"
)
