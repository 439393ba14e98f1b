import { connect } from "node:net";
import type { Address } from "../goal/lines/address.ts";

const LOOPBACKS = ["127.0.0.1", "::1"];
const CONNECT_MS = 2000;
/** What a server, or a proxy before it, says while it starts. Any other status, 404 too, is an answer. */
const NOT_READY = [502, 503, 504];

/** Whether anything listens on the port. A command may say `localhost`, so both of its addresses count. */
export async function isTaken({ host, port }: Address): Promise<boolean> {
  return (await findListener([...(host ? [host] : []), ...LOOPBACKS], port)) !== undefined;
}

/** A port answers when it takes a connection, and a URL when it replies to a request. */
export async function answers({ host, port, url }: Address, signal: AbortSignal): Promise<boolean> {
  const listener = await findListener(host ? [host] : LOOPBACKS, port);
  if (listener === undefined || url === null) return listener !== undefined;
  const { get } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  // A local server's certificate is its own, and nothing is sent that needs protection.
  const options = { hostname: listener, headers: { host: url.host }, agent: false, rejectUnauthorized: false, signal };
  return new Promise((resolve) => {
    get(url, options, (response) => {
      resolve(!NOT_READY.includes(response.statusCode ?? 0));
      response.on("error", () => {}).resume();
    }).on("error", () => resolve(false));
  });
}

async function findListener(hosts: string[], port: number): Promise<string | undefined> {
  for (const host of new Set(hosts)) if (await accepts(host, port)) return host;
  return undefined;
}

function accepts(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: CONNECT_MS }, () => {
      // The system may give the client the very port that it calls, and so connect it to itself.
      resolve(socket.localPort !== port);
      socket.end().resume().unref();
    });
    socket.on("timeout", () => socket.destroy());
    socket.on("error", () => resolve(false)).on("close", () => resolve(false));
  });
}
