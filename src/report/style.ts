type Paint = (text: string) => string;

export interface Style {
  bold: Paint;
  dim: Paint;
  red: Paint;
  green: Paint;
  yellow: Paint;
  cyan: Paint;
}

/** Colour only on a terminal, and never against NO_COLOR or TERM=dumb. */
export function styleFor(stream: NodeJS.WriteStream): Style {
  return createStyle(isCapableTerminal(stream) && !process.env.NO_COLOR);
}

/** Whether the stream is a terminal that understands escape sequences. */
export function isCapableTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== "dumb";
}

export function createStyle(hasColour: boolean): Style {
  function paint(open: number, close: number): Paint {
    return (text) => (hasColour && text !== "" ? `\x1b[${open}m${text}\x1b[${close}m` : text);
  }
  return {
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    cyan: paint(36, 39),
  };
}
