// Package means names what a word can stand for.
package means

// The placeholders of values. Unread is a figure that could not be read.
const (
	Amount    = "{amount}"
	Number    = "{number}"
	Unread    = "{unread}"
	Date      = "{date}"
	Today     = "{today}"
	Clock     = "{clock}"
	Period    = "{period}"
	Reference = "{reference}"
	Place     = "{place}"
	Demonym   = "{demonym}"
	Name      = "{name}"
)

// The concepts that code names. Their words are in the wording package's data/concepts.txt.
const (
	ACH           = "@ach"
	Again         = "@again"
	Available     = "@available"
	Balance       = "@balance"
	Can           = "@can"
	Currency      = "@currency"
	Daily         = "@daily"
	Declined      = "@declined"
	Domestic      = "@domestic"
	Failed        = "@failed"
	Hold          = "@hold"
	Instant       = "@instant"
	International = "@international"
	Last          = "@last"
	Limit         = "@limit"
	Monthly       = "@monthly"
	Payee         = "@payee"
	Pending       = "@pending"
	Person        = "@person"
	Restricted    = "@restricted"
	Returned      = "@returned"
	Sanction      = "@sanction"
	Screening     = "@screening"
	Send          = "@send"
	Sent          = "@sent"
	Someone       = "@someone"
	Standard      = "@standard"
	Thanks        = "@thanks"
	Transfer      = "@transfer"
	Verify        = "@verify"
	Want          = "@want"
	Weekend       = "@weekend"
	Wire          = "@wire"
)
