// The daemon's routes, and a socket that comes back by itself.

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const PROBE_MS = 10000;

export async function call(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The lamp cannot be reached.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

export function stayConnected(handlers, retryMs = FIRST_RETRY_MS) {
  const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  let heard = false;

  // A phone that slept, or a lamp that lost power, leaves a socket that looks open for ever.
  const probe = setInterval(() => {
    if (!heard) return giveUp();
    heard = false;
    socket.send('{"type":"getState"}');
  }, PROBE_MS);

  function giveUp() {
    clearInterval(probe);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    handlers.onClose();
    setTimeout(() => stayConnected(handlers, Math.min(2 * retryMs, LONGEST_RETRY_MS)), retryMs);
  }

  socket.onopen = () => {
    retryMs = FIRST_RETRY_MS;
    handlers.onOpen();
  };
  socket.onmessage = (event) => {
    heard = true;
    handlers.onMessage(JSON.parse(event.data));
  };
  socket.onclose = giveUp;
}
