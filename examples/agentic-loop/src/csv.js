export function toRow(fields) {
  return fields.join(",");
}
