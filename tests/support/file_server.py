"""A web server on loopback that serves a folder, knows ranges, and can break off."""

import hashlib
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class FileServer:
    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        """The path and Range header of each."""
        self.knows_ranges = True
        self.break_after_bytes = None
        self.content_type = "binary/octet-stream"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.files = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        files = self.server.files
        files.requests.append((self.path, self.headers["Range"]))
        file = files.folder / unquote(self.path).lstrip("/")
        if not file.is_file():
            self.send_error(404)
            return
        data = file.read_bytes()
        tag = f'"{hashlib.sha1(data).hexdigest()}"'
        is_ranged = self.headers["Range"] and self.headers["If-Range"] in (None, tag)
        start = 0
        if is_ranged and files.knows_ranges:
            start = int(re.fullmatch(r"bytes=(\d+)-", self.headers["Range"])[1])
            if start >= len(data):
                self.send_error(416)
                return
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(data) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(data) - start))
        self.send_header("Content-Type", files.content_type)
        self.send_header("ETag", tag)
        self.end_headers()
        self.wfile.write(data[start:][: files.break_after_bytes])

    def log_message(self, *_): ...
