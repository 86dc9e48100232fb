// Ends TLS for a plain server on loopback: tls_front.js PORT SERVER_PORT CERTIFICATE KEY
"use strict";
const fs = require("fs");
const net = require("net");
const tls = require("tls");

const [port, serverPort, certificate, key] = process.argv.slice(2);

function forward(client) {
  const server = net.connect(Number(serverPort), "127.0.0.1");
  client.on("error", () => server.destroy());
  server.on("error", () => client.destroy());
  client.pipe(server).pipe(client);
}

tls.createServer({ cert: fs.readFileSync(certificate), key: fs.readFileSync(key) }, forward)
  .listen(Number(port), "127.0.0.1", () => console.log("listening"));
