export function toSeconds(duration) {
  return Number.parseInt(duration, 10) * 60;
}
