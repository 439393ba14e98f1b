export function slugify(title) {
  const unaccented = title.normalize("NFD").replace(/\p{Mark}/gu, "");
  return unaccented.toLowerCase().replace(/\s+/g, "-");
}
