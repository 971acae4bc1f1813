"""These forms restore a campaign's saved versions and archive its log."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from gm_weather.model.campaign import Campaign
from gm_weather.model.limits import MAX_MINUTE
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Refusal
from gm_weather.storage.archive import archiving
from gm_weather.storage.backups import Backup, backups_of
from gm_weather.storage.campaign_file import CampaignFile, free_name
from gm_weather.storage.folders import is_same_file
from gm_weather.text.dates import clock_time, long_date
from gm_weather.ui.dialogs.file_dialogs import file_to_write, path_for
from gm_weather.ui.dialogs.form import Form, whole_in
from gm_weather.ui.dialogs.prompts import real_time, tell
from gm_weather.ui.document import Document
from gm_weather.ui.files.opening import read_to_show
from gm_weather.ui.waiting import wait_for
from gm_weather.ui.widgets.controls import Label

_DAYS_KEPT = 30  # what the archive form first offers to keep


def choose_version(parent: QWidget, file: CampaignFile) -> Campaign | None:
    backups = backups_of(file.path)
    if not backups:
        why = file.backup_fault or "One is kept each time you save."
        tell(parent, "Restore", f"“{file.path.name}” has no saved versions yet. {why}")
        return None
    form = Form(
        parent,
        "Restore",
        "Restore",
        about=f"The file itself changes only when you save. {file.backup_fault}".strip(),
    )
    table = QTreeWidget()
    table.setAccessibleName("Saved versions")
    table.setRootIsDecorated(False)
    table.setHeaderLabels(["Saved", "Game date", "Characters", "Log entries"])
    items = [QTreeWidgetItem(_cells(backup)) for backup in backups]
    table.addTopLevelItems(items)
    table.setCurrentItem(items[0])
    table.ensurePolished()
    for column in range(table.columnCount()):
        table.resizeColumnToContents(column)
        table.setColumnWidth(column, min(table.columnWidth(column), 400) + 12)
    table.setFixedSize(table.header().length() + 24, 16 * table.fontMetrics().height())
    table.itemDoubleClicked.connect(form.accept)
    form.body.addWidget(table)
    table.setFocus()
    chosen: list[Campaign] = []
    form.run(lambda: chosen.append(read_to_show(form, backups[table.currentIndex().row()].loading())))
    return chosen[0] if chosen else None


def _cells(backup: Backup) -> list[str]:
    if (about := backup.about) is None:
        return [real_time(backup.saved), "Not a campaign that opens"]
    date = f"{long_date(about.calendar, about.date)}, {clock_time(about.calendar, about.date)}"
    return [real_time(backup.saved), date, str(about.characters), f"{about.entries:,}"]


def archive(parent: QWidget, document: Document) -> None:
    about = "Older entries move to a file of their own, which opens like any campaign."
    form = Form(parent, "Archive Old Log Entries", "Archive…", about=about)
    days = form.line("Days to keep before today", min(_DAYS_KEPT, document.campaign.minute // DAY // 2))
    words = Label("", "quiet")
    form.rows.addRow(words)

    def first_kept_minute() -> int:
        campaign = document.campaign
        return campaign.minute - campaign.date % DAY - whole_in(days, 0, MAX_MINUTE // DAY) * DAY

    def show_count() -> None:
        log = document.campaign.log
        try:
            words.put(f"{log.index_at(first_kept_minute()):,} of {len(log):,} entries will move.")
        except Refusal:
            words.put("")

    def move() -> None:
        if not document.campaign.log.index_at(first_kept_minute()):
            raise Refusal("No log entries are that old.")
        home = document.path or path_for(document.campaign.name)
        path = file_to_write(form, "Save the Archive", free_name(home, "archive"))
        if path is None:
            raise Refusal("The archive needs a file to go to.")
        if document.path and is_same_file(path, document.path):
            raise Refusal("That is the campaign's own file. Choose another name.")
        work = archiving(document.campaign, first_kept_minute(), path)
        document.push("archiving the log", wait_for(form, "Archiving…", work))
        document.informed.emit(f"The old entries are now in “{path.name}”.")

    days.textEdited.connect(lambda *_: show_count())
    show_count()
    form.run(move)
