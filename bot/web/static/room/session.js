// The line from the big screen, or the operator's page, to the session in the room.

import { lingering } from "../widget/live.js";
import { Stage } from "../widget/stage.js";

const POLL_MS = 300;
const PATIENCE_MS = 8_000;
const LOST = "The connection to the server is lost. Trying again…";
const TOKEN = new URL(location).searchParams.get("token") ?? "";
const ACTIVITIES = {
  starting: "Starting…",
  listening: "Listening",
  thinking: "Thinking…",
  speaking: "Speaking",
  walking: "Walking. Say “stop”, or touch its head",
  waiting: "The microphone is closed",
  muted: "Muted",
};

export const part = (name) => document.getElementById(name);

async function request(route, options) {
  const answer = await fetch(new URL(route, import.meta.url), {
    headers: { Authorization: `Bearer ${TOKEN}`, "Content-Type": "application/json" },
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...options,
  }).catch(() => null);
  if (answer?.status === 404) throw new Error("Start the server with --listen or --nao.");
  const content = await answer?.json().catch(() => null);
  if (!answer?.ok || !content) throw new Error(content?.error ?? LOST);
  return content;
}

/** Resolves to whether it was done. */
export async function act(order, fields = {}) {
  try {
    await request("act", { method: "POST", body: JSON.stringify({ do: order, ...fields }) });
    part("refusal").textContent = "";
    return true;
  } catch (error) {
    part("refusal").textContent = error.message;
    return false;
  }
}

/** Draws the world, and calls `show` with the whole state and whether its lines are new. */
export async function follow(show) {
  const stage = new Stage({
    onPress: (button) => act(button.do),
    onStop: () => act("stop"),
    loadMap: () => null,
  });
  stage.offerStop(true);
  document.querySelector(".app").prepend(stage.element);
  addEventListener("keydown", ({ key }) => key === "Escape" && act("stop"));
  let followed = ""; // The version of a live robot's view, if that is what is pictured.
  let heldUntil = 0;
  for (let state = {}; ; await new Promise((done) => setTimeout(done, POLL_MS))) {
    const query = new URLSearchParams({ seen: state.version ?? "", followed });
    const news = await request(`state?${query}`).catch((error) => {
      write("connection", error.message);
    });
    if (!news) continue;
    write("connection", "");
    state = { ...state, ...news };
    if (news.view) {
      stage.show(news.view, news.view.moved);
      [followed, heldUntil] = ["", Date.now() + lingering(news.view)];
    }
    if (news.followed && Date.now() >= heldUntil) {
      stage.show(news.followed.view, true);
      followed = news.followed.version;
    }
    const invites = state.activity === "waiting" && state.push_to_talk;
    const invitation = "Press the space bar, or touch the robot's head, to talk";
    write("activity", invites ? invitation : (ACTIVITIES[state.activity] ?? ""));
    part("activity").dataset.activity = state.activity;
    show(state, Boolean(news.view));
  }
}

/** Only a change is written, or a screen reader would repeat the text at every poll. */
export function write(name, text) {
  if (part(name).textContent !== text) part(name).textContent = text;
}
