import { hasMark } from './marked.js';

const QUESTION =
  /\n(?:#{1,4} |\*\*)?(?:(?:(?:Question|Problem)(?: [2-9])?|Q|Human|User)(?:\*\*)?:|\[Question\])/g;

/** Where the next line that poses a question starts, or -1. */
function nextQuestion(reply: string, from: number): number {
  QUESTION.lastIndex = from;
  return QUESTION.exec(reply)?.index ?? -1;
}

/** Drops a question that the model invented after answering; one that it merely repeats comes before any answer. */
export function withoutInventedQuestion(reply: string): string {
  let at = nextQuestion(reply, 0);
  for (let weighed = 0; at >= 0 && weighed < 4; weighed++, at = nextQuestion(reply, at + 1)) {
    const head = reply.slice(0, at).trimEnd();
    // Numbered from 1, the questions are the steps of one solution.
    if (/(?:Question|Problem) 1\b/.test(head) && /^\W*\w+ \d/.test(reply.slice(at, at + 20))) continue;
    const lastLine = head.slice(head.lastIndexOf('\n') + 1);
    if (hasMark(head) || (/\d|^(?:Yes|No)\b/.test(lastLine) && !/^(?:[#*]|Step|\d+\. )|:$/.test(lastLine)))
      return head;
  }
  return reply;
}
