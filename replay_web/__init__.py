"""The web app, its storage and the command line.

Private: the public Python API is `recorder.api`.
"""
