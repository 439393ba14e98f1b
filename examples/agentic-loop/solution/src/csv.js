const quote = (field) => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field);

export function toRow(fields) {
  return fields.map(quote).join(",");
}
