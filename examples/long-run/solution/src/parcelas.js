export function parcelas(centavos, vezes) {
  const base = Math.floor(centavos / vezes);
  return Array.from({ length: vezes }, (_, indice) => base + (indice < centavos % vezes ? 1 : 0));
}
