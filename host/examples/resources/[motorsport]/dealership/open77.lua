resource "dealership"
version "1.0.0"

dependencies { "bank", "chat", "garage" }

server_scripts { "@chat/helpers.lua", "server.lua" }
