"""The program's icon."""

from PySide6.QtGui import QIcon, QPixmap

from gm_weather.model.defaults import resource


def app_icon() -> QIcon:
    picture = QPixmap()
    picture.loadFromData(resource("icons/gm-weather.png").read_bytes())
    return QIcon(picture)
