import type { Stream } from "./clauses.ts";
import type { Phrase, Term } from "./phrase.ts";

const STDOUT = /stdout|standard output|sa[íi]da padr[ãa]o|标准输出/i;

function streamNamedBy(term: Term | undefined): Stream | null {
  if (term?.role === "stderr") return "stderr";
  return term?.role === "shows" && STDOUT.test(term.text) ? "stdout" : null;
}

/** The one stream that a phrase names, if any, and its other words. */
export function takeStream(whole: Phrase): { phrase: Phrase; place: { stream?: Stream } } {
  const [stream, other] = new Set(whole.terms.flatMap((term) => streamNamedBy(term) ?? []));
  // In the Portuguese "`ok` no stderr", "no" means "on".
  const isPreposition =
    whole.terms.length > 2 && whole.terms.at(-2)?.text === "no" && streamNamedBy(whole.terms.at(-1));
  const phrase = (isPreposition ? whole.slice(0, -2) : whole).without("stderr");
  return { phrase, place: stream && !other ? { stream } : {} };
}

export function onStream(stream: Stream | undefined): string {
  return stream ? ` on ${stream}` : "";
}
