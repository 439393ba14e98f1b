/** Where a server answers: a port on this machine, or a URL there. */
export interface Address {
  /** Without brackets. Null when any loopback address will do. */
  host: string | null;
  port: number;
  url: URL | null;
}

const LOOPBACK = /^(?:127(?:\.\d+){3}|::1)$/;
/** Never looked up, so that no name leads to another machine. */
const THIS_MACHINE = /^(?:(?:.+\.)?localhost|0\.0\.0\.0|::)$/;
const WRITTEN =
  /https?:\/\/[^\s`<>"')]+|(?<![\w./-])(?:(?:[\w.-]+|\[[\d:a-f]+\]):\d+(?:\/[^\s`<>"')]*)?|\d+(?![\w-]|\.\d))/i;

/** The first address in some words, as the terms hold it: a port's digits, or a whole URL. */
export function findAddress(text: string): string | null {
  const written = WRITTEN.exec(text)?.[0].replace(/[.,;]+$/, "");
  if (written === undefined) return null;
  return /^(?:\d+$|https?:\/\/)/i.test(written) ? written : `http://${written}`;
}

/** Null unless it is a valid address on this machine. */
export function parseAddress(address: string): Address | null {
  if (/^\d+$/.test(address)) {
    const port = Number(address);
    return port > 0 && port < 2 ** 16 ? { host: null, port, url: null } : null;
  }
  if (!URL.canParse(address)) return null;
  const url = new URL(address);
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  if (port === 0) return null;
  if (LOOPBACK.test(host)) return { host, port, url };
  return THIS_MACHINE.test(host) ? { host: null, port, url } : null;
}
