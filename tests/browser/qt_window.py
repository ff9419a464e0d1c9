"""A window of the Chromium 102 in PySide6 6.4, for `old_engine.py` to steer."""

from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

application = QApplication([])
view = QWebEngineView()
view.resize(1280, 900)
view.setUrl("about:blank")
view.show()
application.exec()
