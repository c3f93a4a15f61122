// The operator's page: what was heard and how it was read, and the means to step in.

import { el } from "../widget/dom.js";
import { act, follow, part, write } from "./session.js";

let muted = false;

function entry({ said, pressed, heard, intervention, reading, text }) {
  const answered = !intervention || intervention === "correct";
  const source = intervention ? "Operator" : heard ? "Heard" : "Pressed";
  const edit = () => {
    part("correction").value = said;
    part("correction").focus();
  };
  return el(
    "li",
    { class: intervention ? "intervention" : null },
    el(
      "p",
      {},
      el("b", {}, `${source}: `),
      el("span", { class: "said" }, said),
      !pressed && el("button", { type: "button", onclick: edit }, "Edit"),
    ),
    answered && el("p", { class: "reading" }, `Read as: ${reading}`),
    text && el("p", {}, el("b", {}, "Robot: "), text),
  );
}

function sends(name, order, field) {
  const input = part(name);
  input.form.onsubmit = async (event) => {
    event.preventDefault();
    const value = input.value.trim().toWellFormed();
    if (await act(order, value ? { [field]: value } : {})) input.value = "";
  };
}

sends("correction", "correct", "text");
sends("line", "say", "text");
sends("next", "next", "participant");
part("stop").onclick = () => act("stop");
part("back").onclick = () => act("back");
part("talk").onclick = () => act("talk");
part("mute").onclick = () => act(muted ? "unmute" : "mute");

follow((state, changed) => {
  muted = state.muted;
  part("mute").setAttribute("aria-pressed", muted);
  part("mute").hidden = !state.activity;
  part("talk").hidden = !state.push_to_talk;
  part("back").hidden = !state.walks;
  write("back", `Nao is back ${state.wanted ?? ""}`);
  write("participant", state.participant);
  write("warnings", state.warnings.join(" "));
  write("pending", state.asked === null ? "" : `Answering: ${state.asked}`);
  if (!changed) return;
  part("lines").replaceChildren(...state.lines.map(entry));
  part("lines").scrollTop = part("lines").scrollHeight;
});
