/** Either the worker is sent back with a reason, or it may stop, perhaps with a message for the owner. */
export type Answer = { reason: string } | { reason: null; message: string | null };

export function leave(...messages: (string | false | null | undefined)[]): Answer {
  return { reason: null, message: messages.filter(Boolean).join("\n") || null };
}

/** Asks each in turn until one blocks. If none does, the owner gets all their messages. */
export async function firstBlock(asked: (() => Promise<Answer>)[]): Promise<Answer> {
  const messages: (string | null)[] = [];
  for (const ask of asked) {
    const answer = await ask();
    if (answer.reason !== null) return answer;
    messages.push(answer.message);
  }
  return leave(...messages);
}
