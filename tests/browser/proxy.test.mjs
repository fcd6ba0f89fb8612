// The manual's reverse proxy, with a certificate that is made for the test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { BINARY, Host, Person, WIDE } from "./support.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

test("the page and `join` work through nginx, over TLS", { timeout: 120_000 }, async (t) => {
  const port = await freePort();
  const host = await Host.start(t, `tic-tac-toe --url https://127.0.0.1:${port}`);
  const manual = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8");
  const server = manual
    .split("```nginx")[1]
    .split("```")[0]
    .replace("443", `127.0.0.1:${port}`)
    .replace("4040", host.address.split(":")[1]);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path .;`).join(" ");
  writeFileSync(
    join(host.folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log access.log; ${folders} ${server} }`,
  );
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=games.example -keyout games.example.key -out games.example.crt";
  const extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:false"];
  execFileSync("openssl", [...request.split(" "), ...extensions], { cwd: host.folder, stdio: "ignore" });
  const nginx = spawn("nginx", ["-p", host.folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill("SIGKILL"));
  while (nginx.exitCode === null && !(await isListening(port))) await sleep(50);

  const x = await Person.open(t, host.links.x, { ...WIDE, ignoreHTTPSErrors: true });
  await x.clickCell("b2");
  const joined = (env) => execFileSync(BINARY, ["join", host.links.o], { input: "a1", env, stdio: "pipe" });
  assert.throws(() => joined({}), /certificate/);
  joined({ SSL_CERT_FILE: join(host.folder, "games.example.crt") });
  await x.settle();
  assert.match(await x.text("#log"), /place b2[^]*place a1/);
  assert.doesNotMatch(readFileSync(join(host.folder, "access.log"), "utf8"), /[0-9a-f]{32}/);
});
