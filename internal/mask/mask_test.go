package mask_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/countersign/countersign/internal/mask"
)

func TestHides(t *testing.T) {
	for text, want := range map[string]string{
		"card 4111 1111 1111 1111 was stolen":       "card XXXX XXXX XXXX XXXX was stolen",
		"it's 4111-1111-1111-1112.":                 "it's XXXX-XXXX-XXXX-XXXX.",
		"use 4111 1111 1111 1111 12/27":             "use XXXX XXXX XXXX XXXX 12/27",
		"4111.1111.1111.1111":                       "XXXX.XXXX.XXXX.XXXX",
		"4111\u00a01111\u00a01111\u00a01111":        "XXXX\u00a0XXXX\u00a0XXXX\u00a0XXXX",
		"3782 822463 10005":                         "XXXX XXXXXX XXXXX",
		"ref 4111111111111111":                      "ref XXXXXXXXXXXXXXXX",
		"send $500 4111111111111111":                "send $500 XXXXXXXXXXXXXXXX",
		"I am 078-05-1120, send $1,500":             "I am XXX-XX-XXXX, send $1,500",
		"078 05 1120":                               "XXX XX XXXX",
		"SSN:078051120":                             "SSN:XXXXXXXXX",
		"social security number is 078051120":       "social security number is XXXXXXXXX",
		"send 15000 to 000123456789":                "send 15000 to XXXXXXXXXXXX",
		"acct#1234567 routing 021000021":            "acct#XXXXXXX routing XXXXXXXXX",
		"acct12345678":                              "acctXXXXXXXX",
		"account no. 12-34567":                      "account no. XX-XXXXX",
		"pay account 12345678 500 dollars":          "pay account XXXXXXXX 500 dollars",
		"pay account 12345678 1,500":                "pay account XXXXXXXX 1,500",
		"to 12-3456-789012":                         "to XX-XXXX-XXXXXX",
		"to DE89 3704 0044 0532 0130 00 today":      "to XXXX XXXX XXXX XXXX XXXX XX today",
		"gb82west12345698765432, $20":               "XXXXXXXXXXXXXXXXXXXXXX, $20",
		"IBAN: DE00 3704 0044 0532 0130 00 please":  "IBAN: XXXX XXXX XXXX XXXX XXXX XX please",
		"my PIN is 4821 and cvv 123":                "my PIN is XXXX and cvv XXX",
		"I gave them the code 482 913":              "I gave them the code XXX XXX",
		"my password is Tr0ub4dor&3, can you check": "my password is XXXXXXXXXXX, can you check",
		"password: swordfish":                       "password: XXXXXXXXX",
		"to １２３４５６７８９":                              "to " + strings.Repeat("X", 27),
	} {
		if got := mask.Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLeavesAlone(t *testing.T) {
	for _, text := range []string{
		"Can I send $15,000 or $15.000,00 or 15 000 dollars?",
		"send 123456789 to Jo", "$123456789012", "12345678.90", "is 250000000 too much", "1 000 000 000 USD",
		"between 10000-25000", "15000 20000 25000", "my account is $48250.75", "my account has 48250",
		"TRF-7004, trf 7301, TRF-202612150001, trace number 021000021234567",
		"account ending in 4421", "card 4421", "return code R03",
		"on 2026-12-15 or 12/15/2026 at 15:00", "2026-12-15 11:00",
		"Call 1-800-555-0199 or (800) 555-0199.", "Austin, TX 78701-1234",
		"my password is not working", "My password was changed.", "Never share your password. Thanks.",
		"We never ask for a password, PIN or code.", "a password or PIN", "",
	} {
		if got := mask.Text(text); got != text {
			t.Errorf("Text(%q) = %q", text, got)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("card 4111 1111 1111 1111, IBAN DE89 3704 0044 0532 0130 00, password: é1 \xff")
	f.Fuzz(func(t *testing.T, text string) {
		got := mask.Text(text)
		if len(got) != len(text) || utf8.ValidString(text) && !utf8.ValidString(got) {
			t.Fatalf("Text(%q) = %q", text, got)
		}
		for i := range len(text) {
			if got[i] != text[i] && got[i] != 'X' {
				t.Fatalf("Text(%q) = %q", text, got)
			}
		}
	})
}
