export interface Tag {
  name: string;
  attributes: Record<string, string>;
  opens: boolean;
  closes: boolean;
  start: number;
  end: number;
}

const TAG_NAME = /<(\/?)([\w:.-]+)/y;
const ATTRIBUTE = /\s+([\w:.-]+)\s*=\s*(?:"([^"<]*)"|'([^'<]*)')/y;
const TAG_END = /\s*(\/?)>/y;
const ENTITY = /&(?:#x([0-9a-f]{1,6})|#(\d{1,7})|(lt|gt|amp|quot|apos));/gi;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const OPAQUE_PARTS = [
  ["<![CDATA[", "]]>"],
  ["<!--", "-->"],
] as const;

/** The tags of a document, whether or not they match up. */
export function* tagsOf(xml: string): Generator<Tag> {
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(xml);
    if (match) position = pattern.lastIndex;
    return match;
  };
  for (position = xml.indexOf("<"); position >= 0; position = xml.indexOf("<", position)) {
    const opaque = OPAQUE_PARTS.find(([start]) => xml.startsWith(start, position));
    if (opaque) {
      position = xml.indexOf(opaque[1], position);
      if (position < 0) return;
      continue;
    }
    const start = position;
    const [, slash, name] = take(TAG_NAME) ?? [];
    if (name === undefined) {
      position++;
      continue;
    }
    const attributes: Tag["attributes"] = {};
    for (let match = take(ATTRIBUTE); match; match = take(ATTRIBUTE)) {
      attributes[match[1] ?? ""] = decode(match[2] ?? match[3] ?? "");
    }
    const end = take(TAG_END);
    if (end) yield { name, attributes, opens: !slash, closes: Boolean(slash || end[1]), start, end: position };
  }
}

export function decode(text: string): string {
  return text.replace(ENTITY, (entity, hex?: string, decimal?: string, name?: string) => {
    if (name) return ENTITIES[name] ?? entity;
    const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
    return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}
