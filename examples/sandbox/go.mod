module github.com/motorpool/motorpool/examples/sandbox

go 1.25.0

require (
	github.com/chromedp/cdproto v0.0.0-20250724212937-08a3db8b4327
	github.com/chromedp/chromedp v0.14.2
	github.com/motorpool/motorpool v0.0.0-20270104223131-4c4dbdf5ed69
	github.com/motorpool/motorpool/host v0.0.0-20270104223207-2fde5db8238a
)
