"""The web app, its storage and the command line.

Private, except for the names in docs/python.md.
"""
