/**
 * Keeps the latest readings of texts, since several rules ask about the same file or command. `room` bounds the length of
 * the texts that they stand for. A reading is shared, so nobody may change it.
 */
export function readingMemory<Reading>(room: number): (texts: string[], read: () => Reading) => Reading {
  const readings = new Map<string, Reading>();
  let size = 0;
  return (texts, read) => {
    const key = texts.map((text) => `${text.length} ${text}`).join("");
    if (readings.has(key)) return readings.get(key) as Reading;
    const reading = read();
    readings.set(key, reading);
    size += key.length;
    for (const oldest of readings.keys()) {
      if (size <= room) break;
      readings.delete(oldest);
      size -= oldest.length;
    }
    return reading;
  };
}
