// The daemon's routes, and its news over a socket that comes back by itself.

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const PROBE_MS = 10000;
const CALL_MS = 130000; // longer than the daemon waits for Whisper

const news = new EventTarget();
let hangUp = () => {};

// With a body it is a POST. A file goes as it is, and anything else as JSON.
export async function call(path, body, read = (response) => response.json()) {
  const options = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, reply;
  try {
    response = await fetch(path, { ...options, signal: AbortSignal.timeout(CALL_MS) });
    reply = await (response.ok ? read(response) : response.json());
  } catch {
    throw new Error("The lamp cannot be reached.");
  }
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  return reply;
}

// One call at a time with the newest value, so that a dragged control's cannot arrive out of order.
export function inTurn(send) {
  let wanted;
  async function offer(value) {
    wanted = value;
    if (offer.isBusy) return;
    offer.isBusy = true;
    try {
      for (let sent; sent !== wanted; ) await send((sent = wanted));
    } finally {
      offer.isBusy = false;
    }
  }
  return offer;
}

// For a type of message, or for the page's own news: "connected", "disconnected", "outage" and "acted".
export function on(type, handler) {
  news.addEventListener(type, ({ detail }) => handler(detail));
}

export const emit = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

// Hands on a state as fetched on each connection, and then as each message of its name tells it.
// With `hints`, those types of news have it fetched again instead. With a `section`, it is fetched
// only while that shows. Gives the function that fetches.
export function follow(name, show, { hints, section } = {}) {
  let latest = 0;
  async function refresh() {
    if (section?.hidden) return;
    const turn = ++latest;
    const state = await call(name).catch(() => null);
    if (turn !== latest) return;
    if (state) show(state);
    else setTimeout(() => turn === latest && refresh(), LONGEST_RETRY_MS);
  }
  on("connected", refresh);
  on("disconnected", () => latest++);
  section?.addEventListener("shown", refresh);
  if (hints) hints.forEach((type) => on(type, refresh));
  else {
    on(name, (message) => {
      latest++;
      show(message);
    });
  }
  return refresh;
}

function connect(retryMs = FIRST_RETRY_MS) {
  const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  let heard = false;

  // A phone that slept, or a lamp that lost power, leaves a socket that looks open for ever.
  const probe = setInterval(() => {
    if (!heard) return giveUp();
    heard = false;
    socket.send('{"type":"getState"}');
  }, PROBE_MS);

  hangUp = () => {
    clearInterval(probe);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };

  function giveUp() {
    hangUp();
    const retry = setTimeout(connect, retryMs, Math.min(2 * retryMs, LONGEST_RETRY_MS));
    hangUp = () => clearTimeout(retry);
    emit("disconnected");
  }

  socket.onopen = () => {
    retryMs = FIRST_RETRY_MS;
    emit("connected");
  };
  socket.onmessage = (event) => {
    heard = true;
    const message = JSON.parse(event.data);
    emit(message.type, message);
  };
  socket.onclose = giveUp;
}

// A tab that nobody sees lets go, so that the lamp need not send it 60 frames a second.
export function stayConnected() {
  function connectIfSeen() {
    hangUp();
    if (!document.hidden) connect();
  }
  document.addEventListener("visibilitychange", connectIfSeen);
  connectIfSeen();
}
