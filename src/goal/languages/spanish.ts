import type { Language } from "./language.ts";

export const spanish: Language = {
  criteria:
    "criterios?|aceptaci[óo]n|definici[óo]n de (?:hecho|terminado)|condici[óo]n(?:es)? de (?:finalizaci[óo]n|[ée]xito)",
  verification: "verificaci[óo]n|validaci[óo]n",
  testing: "pruebas",
  constraints: "restricciones|reglas",
  log: "progreso|estado actual|historial|bit[áa]cora",
  excluded: "^ejemplos?|fuera del? alcance",
  background: "instalaci[óo]n|requisitos previos",
  run: "ejecutar?",
  outcome: "pasan?|deben?|devuelve|muestra|sin errores",
  and: "y",
};
