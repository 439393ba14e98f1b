import type { Language } from "./language.ts";

export const french: Language = {
  criteria: "crit[èe]res?|d[ée]finition de (?:fini|termin[ée])|termin[ée] quand",
  verification: "v[ée]rifications?",
  constraints: "contraintes|r[èe]gles|interdits?",
  log: "avancement|progression|historique|[ée]tat actuel",
  excluded: "^exemples?|hors p[ée]rim[èe]tre",
  background: "objectifs?|contexte|pr[ée]requis",
  run: "lancer|ex[ée]cuter",
  outcome: "passent|passe|doit|doivent|verts?|affiche|retourne|sans erreurs?",
  and: "et",
};
