// The big screen: the world, and captions of what was heard and what the robot answers.

import { card } from "../widget/card.js";
import { act, follow, part, write } from "./session.js";

let pushToTalk = false;
let shown;

addEventListener("keydown", (event) => {
  if (event.key !== " " || !pushToTalk) return;
  event.preventDefault(); // Or it would press the button that was last used.
  if (!event.repeat) act("talk");
});
addEventListener("keyup", (event) => event.key === " " && pushToTalk && event.preventDefault());

follow((state) => {
  pushToTalk = state.push_to_talk;
  const line = state.asked === null ? state.lines.findLast(({ text }) => text) : undefined;
  write("asked", state.asked ?? (line && !line.pressed ? line.said : ""));
  write("answer", state.asked === null ? (line?.text ?? state.greeting) : state.announcement || "…");
  if (line !== shown) part("figures").replaceChildren(line?.card ? card(line.card) : "");
  shown = line;
});
