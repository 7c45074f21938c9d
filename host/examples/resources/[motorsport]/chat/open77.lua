resource "chat"
version "1.0.0"

permission "network.events"

server_script "server.lua"
client_script "client.lua"
