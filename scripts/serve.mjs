// Serves dist/ to this machine alone, on $PORT or else on the first free port from 8080.

import { createServer } from "node:http";
import sirv from "sirv";

const HOST = "127.0.0.1";
let port = Number(process.env.PORT || 8080);

const files = sirv("dist", { dev: true, etag: true });
const server = createServer((request, response) => {
  // So that a page on another port can try the embeds.
  response.setHeader("Access-Control-Allow-Origin", "*");
  files(request, response);
});
server.on("listening", () => console.log(`==> Triptych is at http://${HOST}:${port}/ (Ctrl+C stops it)`));
server.on("error", (error) => {
  if ("code" in error && error.code === "EADDRINUSE" && !process.env.PORT) {
    server.listen((port += 1), HOST);
  } else {
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  }
});
server.listen(port, HOST);
