module github.com/motorpool/motorpool/host

go 1.23

require github.com/motorpool/motorpool v0.0.0-00010101000000-000000000000

replace github.com/motorpool/motorpool => ../
