"""An embeddings service for the loopback address."""

import json
import zlib
from http.server import BaseHTTPRequestHandler

import numpy as np


def vector(text):
    return np.random.RandomState(zlib.crc32(text.encode())).rand(6).astype(np.float32).tolist()


class FakeService:
    """`faults` maps a request's number to a status, or to a function that spoils its rows."""

    def __init__(self, serve):
        self.requests, self.headers, self.answered, self.faults = [], [], [], {}
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, reply = service.answer(self.path, self.headers, body)
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(json.dumps(reply).encode())

            def log_message(self, *_):
                pass

        self.url = f"{serve(Handler)}/v1"

    def answer(self, path, headers, body):
        self.requests.append(body)
        self.headers.append(headers)
        fault = self.faults.get(len(self.requests), list) if path == "/v1/embeddings" else 404
        if isinstance(fault, int):
            return fault, {"error": {"message": f"Refused {headers['Authorization'].split()[1]}"}}
        self.answered += body["input"]
        rows = [{"index": n, "embedding": vector(text)} for n, text in enumerate(body["input"])]
        return 200, {"object": "list", "model": body["model"], "data": fault(rows[::-1])}
