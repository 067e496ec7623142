"""A scripted model server that can stall. It counts the clerks, whatever it is asked."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import data


class Model(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Script)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.is_awake = threading.Event()
        self.is_awake.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Script(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        messages = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"]
        self.server.is_awake.wait()
        function = {"name": "run_sql", "arguments": json.dumps({"sql": "SELECT count(*) FROM staff.clerk"})}
        if messages[-1]["role"] == "tool":
            function = {
                "name": "finish",
                "arguments": json.dumps({"result": "result_1", "answer": f"{len(data.SHOPS)} clerks."}),
            }
        call = {"id": f"call_{len(messages)}", "type": "function", "function": function}
        message = {"role": "assistant", "content": None, "tool_calls": [call]}
        reply = json.dumps({"choices": [{"message": message, "finish_reason": "tool_calls"}]}).encode()
        # Quern hangs up on a call that has stalled.
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, format: str, *args: object) -> None:
        """Silent."""
