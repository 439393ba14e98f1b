import { isRelation, opposite } from "./bound.ts";
import type { Relation } from "./clauses.ts";
import type { Role, Token } from "./tokens.ts";
import { dimensionOf, multiplierOf, rounded, toNumber } from "./units.ts";

/** A number with the words that qualify it: "no more than 200 ms". */
export interface Amount {
  /** Null for a bare number. */
  relation: Relation | null;
  value: number;
  unit: string;
  /** As written. */
  numeral: string;
}

export interface Term extends Token {
  amount?: Amount;
}

/** The words of one clause, without fillers. Readers go by which roles it has, since word order differs by language. */
export class Phrase {
  readonly terms: Term[];
  private readonly source: string;

  constructor(terms: Term[], source: string) {
    this.terms = terms;
    this.source = source;
  }

  static of(tokens: Token[], source: string): Phrase {
    const terms: Term[] = [];
    for (const token of tokens) if (token.role !== "filler") append(terms, token);
    const phrase = new Phrase(terms, source);
    const namesFigure = phrase.hasOnly("total", "number") && Boolean(phrase.amount?.relation);
    return namesFigure ? phrase : phrase.without("total");
  }

  get amounts(): Amount[] {
    return this.terms.flatMap(({ amount }) => amount ?? []);
  }

  /** Its amount, when it has just one. */
  get amount(): Amount | null {
    const [first, second] = this.amounts;
    return first && !second ? first : null;
  }

  /** As written, from the first term to the last. */
  get text(): string {
    return this.source.slice(this.terms[0]?.start ?? 0, this.terms.at(-1)?.end ?? 0);
  }

  /** As written, what stands between a term and the one before it. */
  fillersBefore(term: Term): string {
    return this.source.slice(this.terms[this.terms.indexOf(term) - 1]?.end ?? 0, term.start);
  }

  has(...roles: Role[]): boolean {
    return this.terms.some(({ role }) => roles.includes(role));
  }

  hasOnly(...roles: Role[]): boolean {
    return this.terms.every(({ role }) => roles.includes(role));
  }

  without(...roles: Role[]): Phrase {
    const kept = this.terms.filter(({ role }) => !roles.includes(role));
    return new Phrase(kept, this.source);
  }

  slice(start: number, end?: number): Phrase {
    return new Phrase(this.terms.slice(start, end), this.source);
  }
}

/** Adds a token, and folds relations, negations and units into the number that they belong to. */
function append(terms: Term[], token: Token): void {
  const last = terms.at(-1);
  const amount = terms.findLast((term) => term.amount)?.amount;
  if (isRelation(token.role) && (last?.role === "no" || last?.role === "not")) {
    terms.splice(-1, 1, { ...token, role: opposite(token.role), start: last.start });
  } else if (token.role === "number") {
    terms.push(toAmount(terms, token));
  } else if (amount?.relation === null && qualifiesAmount(token, last)) {
    amount.relation = token.role === "or-more" ? ">=" : "<=";
  } else if (last?.amount?.unit === "" && multiplierOf(token.text) > 1 && token.role === "word") {
    last.amount.value = rounded(last.amount.value * multiplierOf(token.text));
    last.end = token.end;
  } else if (last?.amount?.unit === "" && token.role === "word" && dimensionOf(token.text)) {
    last.amount.unit = token.text;
    last.end = token.end;
  } else {
    terms.push({ ...token });
  }
}

/** "12+" is a floor, and "12 fast+2" a sum. */
function qualifiesAmount({ role, text, start }: Token, last: Term | undefined): boolean {
  return (role === "or-more" || role === "or-less") && (text !== "+" || last?.end === start);
}

function toAmount(terms: Term[], token: Token): Term {
  const role = terms.at(-1)?.role ?? "word";
  const relation = role === "exactly" ? "=" : isRelation(role) ? role : null;
  const start = (relation && terms.pop()?.start) ?? token.start;
  return { ...token, start, amount: { relation, value: toNumber(token.text), unit: "", numeral: token.text } };
}
