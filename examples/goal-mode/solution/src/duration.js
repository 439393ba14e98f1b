const SECONDS = { h: 3600, m: 60, s: 1 };

export function toSeconds(duration) {
  const parts = [...duration.matchAll(/(\d+)([hms])/g)];
  return parts.reduce((sum, [, amount, unit]) => sum + amount * SECONDS[unit], 0);
}
