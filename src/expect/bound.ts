import type { Bound, Relation } from "./clauses.ts";

const RELATIONS: Record<Relation, { words: string; opposite: Relation; signs: number[] }> = {
  "=": { words: "", opposite: "!=", signs: [0] },
  "!=": { words: "not ", opposite: "=", signs: [-1, 1] },
  "<": { words: "under ", opposite: ">=", signs: [-1] },
  "<=": { words: "at most ", opposite: ">", signs: [-1, 0] },
  ">": { words: "over ", opposite: "<=", signs: [1] },
  ">=": { words: "at least ", opposite: "<", signs: [0, 1] },
};

export function isRelation(name: string): name is Relation {
  return Object.hasOwn(RELATIONS, name);
}

export function opposite(relation: Relation): Relation {
  return RELATIONS[relation].opposite;
}

export function admits({ relation, value }: Bound, observed: number): boolean {
  return RELATIONS[relation].signs.includes(Math.sign(observed - value));
}

export function describeBound({ relation, value }: Bound): string {
  return `${RELATIONS[relation].words}${value}`;
}

/** An unknown value never holds. One that only touches a strict bound is still some way from it. */
export function measure(bound: Bound, observed: number | null): { holds: boolean; distance: number | null } {
  if (observed === null) return { holds: false, distance: null };
  const holds = admits(bound, observed);
  return { holds, distance: holds ? 0 : Math.abs(observed - bound.value) || Number.EPSILON };
}
