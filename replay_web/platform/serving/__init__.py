"""The server behind `huapai serve`: one front process under uvicorn, and pools of workers.

The front holds every socket and open stream, and runs no view. It passes each request to the least
busy worker process, which runs the Flask app. uvicorn's own workers would not do: a connection
stays with whichever one accepted it, slow work and all, and on Windows they use `select`, which
stops at 512 sockets.
"""
