module github.com/countersign/countersign/e2e

go 1.26.0

require github.com/countersign/countersign v0.0.0

replace github.com/countersign/countersign => ../
