export function parcelas(centavos, vezes) {
  return Array(vezes).fill(Math.floor(centavos / vezes));
}
