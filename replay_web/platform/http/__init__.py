"""Requests and answers: the typed API, errors, security and downloads."""
