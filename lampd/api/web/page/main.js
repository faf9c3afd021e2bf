// Each module looks after its own part of the page, and listens for the news that it needs.

import { stayConnected } from "./connection.js";
import "./controls.js";
import "./gallery.js";
import "./health.js";
import "./journal.js";
import "./preferences.js";
import "./routines.js";
import "./saved.js";
import "./sections.js";
import "./talk.js";
import "./timers.js";

// The token has become a cookie; keep it out of the address bar and bookmarks.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

stayConnected();
