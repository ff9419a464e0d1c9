"""Pictures to post in a chat, and the previews of links.

hands.py, positions.py and scores.py say what a picture holds, as content.py's plain data.
drawing.py gives all of them one design.
"""
