// The conversation's line to the server. Each message has an id and is repeated until it is
// answered, even across a reload; the server acts on an id only once.

const PATIENCE_MS = 20_000;
const WALK_PATIENCE_MS = 90_000;
const HEARTBEAT_MS = 8_000;
const PROGRESS_MS = 1_000;
const LONGEST_PAUSE_MS = 3_000;
const MOST_UNANSWERED = 5; // Browsers open six connections to a host, and one is for "stop".
const LOST = "The connection is lost. Trying again…";

function randomId() {
  // Not randomUUID, which browsers withhold from plain http on a lab's network.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  #server;
  #token;
  #key;
  #state;
  #onStatus;
  #problem = null;
  #closed = false;
  #queue = Promise.resolve();
  #hangUp = new AbortController();
  #waiting = 0;
  #heartbeat = setInterval(() => this.#check(), HEARTBEAT_MS);
  #check = async () => {
    if (document.hidden || this.#waiting) return;
    const answer = await this.#fetch("health", { method: "GET" }, HEARTBEAT_MS);
    if (!this.#waiting) this.#report(answer?.ok ? null : (answer?.content.error ?? LOST));
  };
  #onProgress;
  #watch = null;
  #working = false; // Whether the server last said that it is at work on our request.
  #askProgress = async () => {
    const body = JSON.stringify({ sender: this.#state.sender });
    const answer = await this.#fetch("progress", { method: "POST", body }, PROGRESS_MS);
    if (!this.#waiting || this.#closed) return;
    this.#working = Boolean(answer?.content.task);
    if (answer?.ok) this.#onProgress(answer.content);
  };

  constructor({ server, token, name, onStatus, onProgress }) {
    this.#server = server;
    this.#token = token;
    this.#onStatus = onStatus;
    this.#onProgress = onProgress;
    this.#key = `robowhy:1:${server}:${name}`;
    this.#state = this.#recall() ?? { sender: randomId(), unanswered: [] };
    this.#remember();
    for (const change of ["online", "offline"]) addEventListener(change, this.#check);
  }

  get unanswered() {
    return [...this.#state.unanswered];
  }

  /** A message to `send`, or null if it would only pile up behind others. */
  accept(content) {
    const full = this.#state.unanswered.length >= (this.#problem ? 1 : MOST_UNANSWERED);
    if (full && content.text !== "stop") return null;
    const message = { ...content, id: randomId() };
    this.#state.unanswered.push(message);
    this.#remember();
    return message;
  }

  /**
   * Resolves to the reply's custom payload. Messages go in order, unless a real robot walks:
   * "stop" must not wait for the walk that it is meant to end.
   */
  async send(message, walks) {
    const { id, press, spoken, live } = message;
    const metadata = { request_id: id, press, spoken, live, view: true };
    const patience = walks ? WALK_PATIENCE_MS : PATIENCE_MS;
    const post = () =>
      this.ask("webhooks/rest/webhook", { message: message.text, metadata }, patience);
    const sent = walks ? post() : this.#queue.then(post);
    this.#queue = sent.catch(() => {});
    try {
      return (await sent).find((part) => part.custom).custom;
    } finally {
      this.#state.unanswered = this.#state.unanswered.filter(({ id }) => id !== message.id);
      if (!this.#closed) this.#remember();
    }
  }

  /** Posts until the server answers. Throws its refusal, if waiting would not help. */
  async ask(route, fields = {}, patience = PATIENCE_MS) {
    const body = JSON.stringify({ sender: this.#state.sender, ...fields });
    this.#waiting += 1;
    this.#watch ??= setInterval(this.#askProgress, PROGRESS_MS);
    try {
      for (let pause = 300; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
        const answer = this.#closed
          ? null
          : await this.#fetch(route, { method: "POST", body }, patience);
        if (this.#closed) throw new DOMException("The widget was closed.", "AbortError");
        if (answer && answer.status <= 500) {
          this.#report(null);
          if (answer.ok) return answer.content;
          throw new Error(answer.content.error);
        }
        // A slow answer outlasts our patience. The next request then joins the work under way.
        this.#report(answer?.content.error ?? (this.#working ? null : LOST));
        await new Promise((done) => setTimeout(done, pause));
      }
    } finally {
      this.#waiting -= 1;
      if (!this.#waiting) this.#stopWatching();
    }
  }

  /** What the route gives, or null. It is tried once, since the caller soon asks again. */
  async get(route, query) {
    const address = `${route}?${new URLSearchParams(query)}`;
    const answer = await this.#fetch(address, { method: "GET" }, HEARTBEAT_MS);
    if (!this.#waiting) this.#report(answer?.ok ? null : (answer?.content.error ?? LOST));
    return answer?.ok ? answer.content : null;
  }

  /** The words in some 16 kHz samples. It is tried once: the visitor can simply speak again. */
  async transcribe(samples) {
    const options = { method: "POST", body: samples, type: "audio/pcm;rate=16000" };
    const answer = await this.#fetch(`hear?sender=${this.#state.sender}`, options, PATIENCE_MS);
    if (!answer?.ok) throw new Error(answer?.content.error ?? "The server did not answer.");
    return answer.content.text;
  }

  #stopWatching() {
    clearInterval(this.#watch);
    this.#watch = null;
    this.#working = false;
    if (!this.#closed) this.#onProgress({});
  }

  close() {
    this.#report(null);
    this.#stopWatching();
    this.#closed = true;
    this.#hangUp.abort(); // So that the server drops an answer that is under way.
    clearInterval(this.#heartbeat);
    for (const change of ["online", "offline"]) removeEventListener(change, this.#check);
  }

  /** The next connection will be a new conversation. */
  forget() {
    this.#state = null;
    this.#remember();
    this.#state = { unanswered: [] };
  }

  /** Null if nothing, or something other than our server, answered. */
  async #fetch(route, options, patience) {
    const headers = { "Content-Type": options.type ?? "application/json" };
    if (this.#token) headers.Authorization = `Bearer ${this.#token}`;
    try {
      const limit = AbortSignal.timeout(patience);
      const signal = AbortSignal.any?.([limit, this.#hangUp.signal]) ?? limit;
      const answer = await fetch(new URL(route, this.#server), { ...options, headers, signal });
      return { ok: answer.ok, status: answer.status, content: await answer.json() };
    } catch {
      return null;
    }
  }

  #report(problem) {
    if (problem === this.#problem || this.#closed) return;
    this.#problem = problem;
    this.#onStatus(problem);
  }

  // Session storage gives each tab a robot, and leaves nothing behind for a kiosk's next visitor.
  // Where a browser forbids it, the conversation lasts until the page is left.
  #recall() {
    try {
      const state = JSON.parse(sessionStorage.getItem(this.#key));
      return typeof state.sender === "string" && Array.isArray(state.unanswered) ? state : null;
    } catch {
      return null;
    }
  }

  #remember() {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(this.#state));
    } catch {}
  }
}
