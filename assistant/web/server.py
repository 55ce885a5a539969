"""uvicorn as a guest in the process: quiet, and quick to leave."""

import asyncio
import socket

import uvicorn
from starlette.types import ASGIApp

PARTING_TIME = 0.2  # seconds for the handlers of dropped connections to notice


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",  # a browser's malformed request is no news for the table
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)

    def run_on(self, loop: asyncio.AbstractEventLoop, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(self.serve([listener]))

    def stop(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drop every connection. A stream never ends by itself, and a stalled one cannot be told to."""
        for server in self.servers:
            server.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        if tasks := self.server_state.tasks:
            await asyncio.wait(tasks, timeout=PARTING_TIME)
        await asyncio.sleep(0)  # an aborted transport closes on the loop's next turn
