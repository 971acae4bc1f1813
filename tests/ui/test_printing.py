from pypdf import PdfReader
from PySide6.QtWidgets import QLineEdit

from gm_weather.play.advance import advance
from tests.campaigns import campaign
from tests.hands import answer, menu, press, write


def picking(path):
    def respond(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setFocus()
        press(dialog, "Ctrl+A")
        write(dialog, str(path))
        dialog.accept()

    return respond


def test_the_log_is_saved_as_a_pdf(open_window, dialogs, tmp_path):
    window = open_window(advance(campaign(air=-5), 120))
    dialogs.expect(answer("Save PDF…"), picking(tmp_path / "log.pdf"))
    menu(window, "File", "Print Exposure Log…")
    assert "−5 FP → 14" in PdfReader(tmp_path / "log.pdf").pages[0].extract_text()
