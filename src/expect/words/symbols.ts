import type { WordList } from "./meanings.ts";

export const symbols: WordList = {
  "=": "=|==|===",
  "!=": "!=|!==|≠",
  "<": "<",
  "<=": "<=|≤|⩽|≦",
  ">": ">",
  ">=": ">=|≥|⩾|≧",
  "or-more": "+",
  and: ",|;|.|·|。|、|&|&&|—|–|→|->|=>",
  filler: ":|*|#|!|_|\ufe0f",
  succeeds: "✅|✓|✔",
  exit: "$?",
};
