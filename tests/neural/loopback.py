"""A server for the loopback address, which speaks OpenAI's protocol."""

import json
import zlib
from http.server import BaseHTTPRequestHandler

import numpy as np


def vector(text):
    return np.random.RandomState(zlib.crc32(text.encode())).rand(6).astype(np.float32).tolist()


class FakeService:
    """Gives embeddings and chat completions.

    `faults` maps a request's number to a status, or to a function that spoils its rows. `refuse`
    may give a status and a message for a request's body. `write` gives a chat reply's choice.
    """

    def __init__(self, serve):
        self.requests, self.headers, self.answered, self.faults = [], [], [], {}
        self.refuse = lambda body: None
        self.write = lambda prompt: {"message": {"content": "A"}, "finish_reason": "stop"}
        self.models = ["tiny"]
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.reply(200, {"data": [{"id": name} for name in service.models]})

            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.reply(*service.answer(self.path, self.headers, body))

            def reply(self, status, body):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        self.url = f"{serve(Handler)}/v1"

    def answer(self, path, headers, body):
        self.requests.append(body)
        self.headers.append(headers)
        known = path in ("/v1/embeddings", "/v1/chat/completions")
        fault = self.faults.get(len(self.requests), list) if known else 404
        if isinstance(fault, int):
            return fault, {"error": {"message": f"Refused {headers['Authorization'].split()[1]}"}}
        if refusal := self.refuse(body):
            return refusal[0], {"error": {"message": refusal[1]}}
        if path == "/v1/chat/completions":
            self.answered.append(prompt := body["messages"][0]["content"])
            usage = {"prompt_tokens": len(prompt.split()), "completion_tokens": 2}
            return 200, {"model": "tiny-1", "choices": [self.write(prompt)], "usage": usage}
        self.answered += body["input"]
        rows = [{"index": n, "embedding": vector(text)} for n, text in enumerate(body["input"])]
        return 200, {"object": "list", "model": body["model"], "data": fault(rows[::-1])}
