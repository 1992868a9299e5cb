// A bot program for `tilebout arena --feedback`. It notes the number of two moves in three, and
// every other note is as long as one may be. Its argument is the move at which it exits.

import { createInterface } from "node:readline";

const FILLER = "depth 3, expecting +40 from the corner, ".repeat(4);

for await (const line of createInterface({ input: process.stdin })) {
  const { legal, moveNumber, luck, notes } = JSON.parse(line);
  if (!legal) continue;
  if (moveNumber === Number(process.argv[2])) process.exit(1);
  const note = ["", `<b>note ${moveNumber}</b>`, `note ${moveNumber} ${FILLER}`][moveNumber % 3];
  console.log(legal[luck % legal.length], notes ? note : "");
}
